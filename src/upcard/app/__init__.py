"""What every front end does besides drawing: seat, act, save, and ask the coach."""
