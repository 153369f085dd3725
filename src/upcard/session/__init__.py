"""What every front end does besides drawing: act, save, and put events into words."""
