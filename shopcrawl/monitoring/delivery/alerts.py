"""The deliveries' alerts. They stand under a name of their own among the sites', with the delivery as parameter."""

import sqlalchemy as sa

from shopcrawl.base.messages import Message
from shopcrawl.shop.delivery.plan import Plan
from shopcrawl.store.database import Database
from shopcrawl.store.watch.alerts import Alert, Trouble, close_alerts, open_alerts, replace_alerts

DELIVERY = "delivery"
_OF_ONE = (Trouble.HELD, Trouble.FAILED)


def set_alert(
    connection: sa.Connection, name: str | None, kind: str = Trouble.FAILED, note: Message | None = None
) -> None:
    """Makes it the only alert of a delivery, or for None, of the round as a whole. With no note, there is none."""
    others = [each for each in open_alerts(connection, DELIVERY) if each.kind in _OF_ONE and each.parameter != name]
    replace_alerts(connection, DELIVERY, _OF_ONE, [*others, *([Alert(DELIVERY, kind, note, name)] if note else [])])


def has_alerts(database: Database) -> bool:
    with database.reading() as connection:
        return bool(open_alerts(connection, DELIVERY))


def close_unnamed(database: Database, plan: Plan) -> None:
    """Of a delivery that the plan does not name. Its file and address stay, since that may be a typing error."""
    with database.writing() as connection:
        stored = open_alerts(connection, DELIVERY)
        close_alerts(connection, [each for each in stored if each.parameter and each.parameter not in plan.names])
