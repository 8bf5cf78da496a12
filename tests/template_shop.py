"""The pages of one made-up shop, which share a template."""

NAMES = "Alfa Beta Gama Delta Sigma Omega Kapa Lambda Zeta Theta Jota Tau".split()  # noqa: SIM905
CONTACT = """<div class="prodejna"><h2>Parametry</h2><dl><dt>Vchod<dd>ze dvora<dt>Parkování<dd>zdarma
<dt>Patro<dd>2<dt>Hmotnost<dd>30 kg</dl></div>"""


def name(number):
    return f"Mlýnek {NAMES[number % 12]} {NAMES[number // 12]}"


def barcode(number):
    digits = f"859400{number:06}"
    return digits + str(-sum(int(each) * (3 if place % 2 else 1) for place, each in enumerate(digits)) % 10)


def page(number, buy=None, rows=None, extra="", design="detail", language="cs"):
    buy = f'<p class="price">Cena: {990 + 10 * number} Kč</p>' if buy is None else buy
    rows = {"Hmotnost": f"{300 + number} g", "Šířka": f"{80 + number} mm", "Barva": "černá"} | (rows or {})
    table = "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in rows.items())
    return f"""<html lang="{language}"><title>{name(number)}</title><body><div class="{design}-page">
    <div class="{design}"><h1>{name(number)}</h1><div class="{design}-buy">{buy}<button>Do košíku</button></div></div>
    <div class="{design}-data"><h2>Parametry</h2><table class="data">{table}</table></div>{extra}</div></body></html>"""


def sure_price(number):
    return f"<p><b>{990 + 10 * number} Kč</b></p>"


def doubted_price(number):
    """With nothing near it that says it is the price."""
    return (
        f"<p>Mlýnek s keramickými kameny u nás na prodejně pořídíte za <b>{990 + 10 * number} Kč</b> a vydrží.</p>"
        + ("<p>Mele jemně i hrubě, je tichý a snadno se čistí.</p>" * 12)
    )
