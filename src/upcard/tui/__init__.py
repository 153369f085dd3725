"""The terminal front end. It draws views and sends back inputs; no rule lives here."""
