"""The browser front end: a loopback server that sends views, and a page that draws them."""
