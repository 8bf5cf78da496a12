"""Events. Each page's account of one is a sighting, and an event's row is worked out from its sightings."""
