"""Each delivery's state and address, for the command line and the studio."""

from dataclasses import dataclass

from shopcrawl.base.errors import InputError
from shopcrawl.base.messages import message
from shopcrawl.monitoring.delivery.alerts import DELIVERY, set_alert
from shopcrawl.shop.delivery.plan import FEED, Plan, load_plan, remove_delivery
from shopcrawl.store.database import Database
from shopcrawl.store.deliveries.addresses import issue_token, token_of
from shopcrawl.store.deliveries.editions import Edition, Part, edition_names, edition_of, forget, read_part
from shopcrawl.store.shop.bulk import snapshot
from shopcrawl.store.watch.alerts import Alert, open_alerts
from shopcrawl.workspace import Workspace


@dataclass(frozen=True)
class Overview:
    name: str
    format: str | None
    """None for the shop's own feed."""
    good: Edition | None
    held: Edition | None
    alert: Alert | None
    address: str | None
    """The path at which the studio serves it. It is a secret."""

    @property
    def state(self) -> str:
        """held, failed, ok or new."""
        return self.alert.kind if self.alert else "ok" if self.good else "new"

    @property
    def has_file(self) -> bool:
        return bool(self.good and "ending" in self.good.facts)


def overview_of(database: Database, plan: Plan, name: str) -> Overview:
    format = None if name == FEED else plan.delivery(name).format
    with snapshot(database) as connection:
        good, held = edition_of(connection, name), edition_of(connection, name, held=True)
        alert = next((each for each in open_alerts(connection, DELIVERY) if each.parameter == name), None)
        token, ending = token_of(connection, name), good and good.facts.get("ending")
    return Overview(name, format, good, held, alert, f"/out/{token}/{name}.{ending}" if token and ending else None)


def address_of(database: Database, plan: Plan, name: str) -> str:
    """Makes one if there is none."""
    if not overview_of(database, plan, name).has_file:
        raise InputError(message("delivery.no_file", "'{name}' has delivered no file, so it has no address", name=name))
    issue_token(database, name)
    return overview_of(database, plan, name).address or ""


def end_delivery(workspace: Workspace, database: Database, name: str) -> Plan:
    """Removes it from the file, and with it its stored files, its address and its alert."""
    with database.reading() as connection:
        plan, made = load_plan(workspace), edition_names(connection)
    # One that was deleted from the file by hand still has the rest.
    if name in plan.deliveries or name == FEED or name not in made:
        plan = remove_delivery(workspace, name)
    with database.writing() as connection:
        forget(connection, name)
        set_alert(connection, name)
    return plan


def last_changes(database: Database, name: str) -> tuple[Edition | None, bytes]:
    """Those of the edition that is held back, else those that the last good one made."""
    with snapshot(database) as connection:
        edition = edition_of(connection, name, held=True) or edition_of(connection, name)
        return edition, read_part(connection, edition, Part.CHANGES)
