# A sample supplier's feed. A real one mostly has a url in place of the path.
version: 1
feed:
  path: data/sites/velkoobchod.feed/heureka.xml
language: cs
categories:
  - {breadcrumb: Konvice, category: kettles}
