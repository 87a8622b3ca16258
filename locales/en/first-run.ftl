setup-title = Welcome to outjudge
setup-about = Make your own account. It will be this site’s admin, and the link then stops working.
setup-button = Make my account
setup-done = This site has its admin, so the link is used up. Log in instead.
setup-stale = This link is not the latest. Each start of the server prints a new one in its window.
