import pytest

NEWS = "<li><span>{0}. 2. 2027</span><h3><a href=/{0}>{1}</a></h3><p>{2}</p><a href=/{0}>Číst dál</a>"
PEREX = "Jak už jsme psali, letos se toho hodně změnilo a my jsme rádi, že u toho můžeme být s vámi. " * 2


@pytest.mark.parametrize(
    "body",
    [
        "",
        "<h1>Konvice</h1><p>Skladem, doručíme v pátek 12. 3. do Brna</p>",
        "<h1>Konvice</h1><table><tr><td>Výdejna Brno<td>čt 11. 3.<td>59 Kč<tr><td>Kurýr<td>pá 12. 3.<td>99 Kč</table>",
        "<h1>Konvice</h1><p>Akce platí od 15. 3. do 31. 3. 2027 na prodejně v Brně.</p>",
        "<h1>Konvice</h1><p>Akční cena 1. 4. – 30. 4. 2027</p><p>Prodejna: Brno</p>",
        "<h2>Otevírací doba o svátcích</h2><ul><li>26. 3. 2027 9:00–12:00<li>29. 3. 2027 9:00–15:00</ul><p>Brno",
        "<h1>Prodejna Brno</h1><p>Dnes 9:00–18:00</p><p>Po–Pá 9:00–18:00, So 9:00–12:00</p>",
        "<h1>Koncert v Brně se vydařil</h1><p>8. 3. 2027</p><p>Bylo plno.</p>",
        "<h1>Festival v Brně hledá pomocníky</h1><p>pondělí 8. března 2027, 10:30</p><p>Autor: redakce</p>",
        "<h1>Festival v Brně</h1><p>Uzávěrka přihlášek: 30. 4. 2027 v 18:00</p>",
        "<h1>Festival v Brně</h1><dl><dt>Termín registrace<dd>30. 4. 2027 18:00</dl>",
        "<header>Středa 10. března 2027</header><h1>Koncerty v Brně</h1>",
        f"<h1>Nový festival</h1><p>Brno, 8. března 2027 – Vzniká festival, který se koná poprvé. {PEREX}</p>",
        "<ul>" + NEWS.format(3, "Koncert v Brně", PEREX) + NEWS.format(9, "Nový web", PEREX) + "</ul>",
        "<ul><li>Jana, Brno 3. 3. 2027 14:37 Dobrý den<li>Petr, Zlín 4. 3. 2027 9:02 Děkuji</ul>",
        "<h1>Podmínky</h1><p>2.1. Platí se předem.</p><p>2.2. Zboží posíláme z Brna.</p><p>2.3. Ceny se mění.</p>",
        "<h1>Kontakt</h1><p>Klub Sklep, 28. října 91, Ostrava</p>",
        "<h1>Historie</h1><p>První koncert se konal 5. května 1921 v Brně.</p>",
        "<p>V neděli 7. března v 17.50 se v Brně srazila dvě auta a silnice stála.</p>",
    ],
)
def test_dates_that_announce_nothing(events, body):
    assert events(body) == []
