"""Small files as shops and their platforms write them."""

from shopcrawl.shop.formats.importing import read_products

WOOCOMMERCE = """\
ID,Type,SKU,"GTIN, UPC, EAN, or ISBN",Name,Published,"Is featured?","Tax status",Stock,"Weight (kg)","Length (cm)",\
"Regular price",Categories,Tags,Parent,"External URL","Attribute 1 name","Attribute 1 value(s)","Attribute 1 visible",\
"Attribute 1 global","Attribute 2 name","Attribute 2 value(s)","Attribute 2 visible","Attribute 2 global",\
"Attribute 1 default","Meta: _seo"
10,simple,K-1,4006381333931,Konvice,1,0,taxable,5,1.250,,799,"Kuchyně > Konvice",akce,,,Objem,"1\\,7 l",1,1,\
Interní,'-5,0,0,,x
11,variable,T,,Triko,1,0,taxable,,,,,Oblečení,,,,Velikost,"S, M",1,1,,,,,M,
12,variation,,,"Triko - S",1,0,taxable,,.2,,299,,,T,,Velikost,S,,1,,,,,,
"""

HEUREKA = """\
<?xml version="1.0" encoding="utf-8"?>
<SHOP>
  <!-- noční export -->
  <SHOPITEM>
    <ITEM_ID>K-1</ITEM_ID>
    <PRODUCTNAME><![CDATA[Konvice & šálek]]></PRODUCTNAME>
    <URL>https://muj.example/k-1</URL>
    <IMGURL>https://muj.example/k-1.jpg</IMGURL>
    <PRICE_VAT>799,50</PRICE_VAT>
    <CATEGORYTEXT>Heureka.cz | Konvice</CATEGORYTEXT>
    <EAN>4006381333931</EAN>
    <PARAM>
      <PARAM_NAME>Objem</PARAM_NAME>
      <VAL><![CDATA[1,7]]></VAL>
      <UNIT>l</UNIT>
    </PARAM>
    <PARAM><PARAM_NAME>Barva</PARAM_NAME><VAL>černá</VAL></PARAM>
    <PARAM><PARAM_NAME>Barva</PARAM_NAME><VAL>bílá</VAL></PARAM>
    <DELIVERY_DATE>0</DELIVERY_DATE>
    <DELIVERY><DELIVERY_ID>PPL</DELIVERY_ID><DELIVERY_PRICE>99</DELIVERY_PRICE></DELIVERY>
  </SHOPITEM>
</SHOP>
"""

SHOPTET = """\
<?xml version="1.0" encoding="utf-8"?>
<SHOP>
  <SHOPITEM>
    <NAME>Konvice</NAME>
    <WARRANTY>2 roky</WARRANTY>
    <CATEGORIES><CATEGORY>Akce</CATEGORY><DEFAULT_CATEGORY>Kuchyně &gt; Konvice</DEFAULT_CATEGORY></CATEGORIES>
    <RELATED_PRODUCTS><CODE>T/S</CODE></RELATED_PRODUCTS>
    <TEXT_PROPERTIES/>
    <INFORMATION_PARAMETERS>
      <INFORMATION_PARAMETER><NAME>Barva</NAME><VALUE>černá</VALUE></INFORMATION_PARAMETER>
    </INFORMATION_PARAMETERS>
    <CODE>K-1</CODE>
    <LOGISTIC><WEIGHT>1.250</WEIGHT></LOGISTIC>
  </SHOPITEM>
  <SHOPITEM>
    <NAME>Triko</NAME>
    <TEXT_PROPERTIES>
      <TEXT_PROPERTY><NAME>Materiál</NAME><VALUE>bavlna</VALUE><DESCRIPTION>bio</DESCRIPTION></TEXT_PROPERTY>
    </TEXT_PROPERTIES>
    <VARIANTS>
      <VARIANT>
        <CODE>T/S</CODE><PARAMETERS><PARAMETER><NAME>Velikost</NAME><VALUE>S</VALUE></PARAMETER></PARAMETERS>
      </VARIANT>
      <VARIANT>
        <CODE>T/M</CODE><PARAMETERS><PARAMETER><NAME>Velikost</NAME><VALUE>M</VALUE></PARAMETER></PARAMETERS>
      </VARIANT>
    </VARIANTS>
  </SHOPITEM>
</SHOP>
"""


def read(path):
    """The products and the warnings."""
    warnings = []
    return list(read_products(path, warnings.append)), warnings


def read_content(folder, content, encoding="utf-8"):
    path = folder / "products"
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return read(path)


def values(product):
    return {attribute.name: attribute.values for attribute in product.attributes}
