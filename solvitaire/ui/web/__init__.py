"""The card table in the browser: a web server that knows the rules, and a page that draws them."""
