<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://foto.example/</loc></url>
  <url><loc>https://foto.example/kontakt.html</loc></url>
  <url><loc>https://foto.example/kompakty/</loc></url>
  <url><loc>https://foto.example/zrcadlovky/</loc></url>
  <url><loc>https://foto.example/kompakty/zorvex-mini-10.html</loc></url>
  <url><loc>https://foto.example/kompakty/zorvex-mini-20.html</loc></url>
  <url><loc>https://foto.example/kompakty/zorvex-cesta-30.html</loc></url>
  <url><loc>https://foto.example/kompakty/zorvex-cesta-40.html</loc></url>
  <url><loc>https://foto.example/kompakty/clonika-piko.html</loc></url>
  <url><loc>https://foto.example/kompakty/clonika-vlna-w2.html</loc></url>
  <url><loc>https://foto.example/kompakty/clonika-ulice-3.html</loc></url>
  <url><loc>https://foto.example/kompakty/clonika-dalekohled-65.html</loc></url>
  <url><loc>https://foto.example/kompakty/jasnar-retro-r1.html</loc></url>
  <url><loc>https://foto.example/kompakty/jasnar-vlog-v5.html</loc></url>
  <url><loc>https://foto.example/kompakty/jasnar-denni-d12.html</loc></url>
  <url><loc>https://foto.example/kompakty/jasnar-safari-25.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/zorvex-z100.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/zorvex-z300.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/zorvex-z700.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/clonika-reflex-2.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/clonika-reflex-6.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/jasnar-atelier-a8.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/jasnar-reporter-x.html</loc></url>
  <url><loc>https://foto.example/zrcadlovky/clonika-reflex-1.html</loc></url>
</urlset>
