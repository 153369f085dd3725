"""Friends at one table, each with a screen of their own. Nothing here touches the network."""
