"""What a column of the shop's table can hold without changing it."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import ReflectedColumn

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import Message, message, plural
from shopcrawl.shop.formats.texts import printed

Kind = Literal["text", "number", "boolean"]
Cell = str | Decimal

_INTEGER_BITS = {"TINYINT": 8, "SMALLINT": 16, "MEDIUMINT": 24, "INTEGER": 32}
_TEXT_BYTES = {"TINYTEXT": 255, "TEXT": 65_535}
_SINGLE_DIGITS, _DOUBLE_DIGITS = 6, 15


@dataclass(frozen=True)
class Column:
    name: str
    type: Any
    kind: Kind
    dialect: str

    def read(self, raw: Any) -> Cell | None:
        if raw is None:
            return None
        if isinstance(raw, float):
            return Decimal(f"{raw:.{_DOUBLE_DIGITS}g}")
        if isinstance(raw, int | Decimal):
            return Decimal(raw)
        return (raw.decode(errors="replace") if isinstance(raw, bytes) else str(raw)).strip() or None

    def bound(self, cell: Cell) -> Any:
        """The cell as a value that the database driver takes."""
        if isinstance(cell, str):
            return cell
        if self.kind == "boolean":
            return bool(cell)
        if cell == int(cell) and abs(cell) < 2**63:
            return int(cell)
        return float(cell) if self.dialect == "sqlite" else cell

    def fault(self, cell: Cell) -> Message | None:
        """Why the column would cut, round or refuse it."""
        return self._text_fault(cell) if isinstance(cell, str) else self._number_fault(cell)

    def from_text(self, text: str) -> Cell | None:
        """A code or a text for this column; None where a number would not keep its spelling."""
        if self.kind == "text":
            return text
        return Decimal(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,30}", text) else None

    def _text_fault(self, text: str) -> Message | None:
        if isinstance(self.type, sa.Enum):
            if text in self.type.enums:
                return None
            return message("push.not_a_choice", "the column takes only {choices}", choices=", ".join(self.type.enums))
        if (length := getattr(self.type, "length", None)) and len(text) > length:
            return plural(
                "push.too_many_characters",
                "the column holds {n} characters",
                "the column holds {n} characters",
                n=length,
            )
        size = _TEXT_BYTES.get(type(self.type).__name__) if self.dialect == "mysql" else None
        if size and len(text.encode()) > size:
            return message("push.too_many_bytes", "the column holds {size} bytes", size=size)
        return None

    def _number_fault(self, number: Decimal) -> Message | None:
        least, most = self._bounds()
        if not least <= number <= most:
            return message("push.out_of_range", "the number is out of the column's range")
        places = 0 if isinstance(self.type, sa.Integer | sa.Boolean) else getattr(self.type, "scale", None)
        if places is not None and len(printed(number).partition(",")[2]) > places:
            return message(
                "push.would_round",
                "the column would round it; 'decimals: {places}' in the mapping allows that",
                places=places,
            )
        digits = self._digits()
        if digits and len(printed(abs(number), "").strip("0")) > digits:
            return message(
                "push.too_many_digits",
                "the column keeps {digits} digits; 'decimals' in the mapping allows rounding",
                digits=digits,
            )
        return None

    def _bounds(self) -> tuple[Decimal | int, Decimal | int]:
        unsigned = getattr(self.type, "unsigned", False)
        if self.kind == "boolean":
            return 0, 1
        if isinstance(self.type, sa.Integer):
            bits = 64 if self.dialect == "sqlite" else _INTEGER_BITS.get(type(self.type).__name__, 64)
            return (0, 2**bits - 1) if unsigned else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
        precision, scale = getattr(self.type, "precision", None), getattr(self.type, "scale", None)
        exact = precision and scale is not None
        most = Decimal((0, (9,) * (precision or 0), -(scale or 0))) if exact else Decimal("Infinity")
        return 0 if unsigned else most.copy_negate(), most

    def _digits(self) -> int | None:
        if self.dialect == "sqlite":
            return None if isinstance(self.type, sa.Integer) else _DOUBLE_DIGITS
        if isinstance(self.type, sa.Float):
            single = type(self.type).__name__ == ("FLOAT" if self.dialect == "mysql" else "REAL")
            return _SINGLE_DIGITS if single else _DOUBLE_DIGITS
        return None


def column_of(reflected: ReflectedColumn, dialect: str) -> Column:
    name, kind = reflected["name"], reflected["type"]
    base = getattr(kind, "data_type", kind)
    if isinstance(base, sa.Boolean):
        return Column(name, base, "boolean", dialect)
    if isinstance(base, sa.Integer | sa.Numeric | sa.Float):
        return Column(name, base, "number", dialect)
    untyped = dialect == "sqlite" and isinstance(base, sa.types.NullType)
    if untyped or (isinstance(base, sa.String) and type(base).__name__ != "SET"):
        return Column(name, base, "text", dialect)
    raise InputError(
        message(
            "push.column_type",
            "the column '{column}' is of type {type}; use one for text, numbers or booleans",
            column=name,
            type=type(base).__name__,
        )
    )
