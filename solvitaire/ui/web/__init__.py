"""The card table in the browser: a web server that applies the rules, and a page that draws the cards."""
