setup-title = 歡迎使用 outjudge
setup-about = 請建立你自己的帳號。它會成為本站的管理員，之後這個連結就會失效。
setup-button = 建立我的帳號
setup-done = 本站已經有管理員，這個連結已失效。請直接登入。
setup-stale = 這不是最新的連結。伺服器每次啟動，都會在視窗中印出新的連結。
