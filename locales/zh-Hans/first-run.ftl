setup-title = 欢迎使用 outjudge
setup-about = 请创建你自己的账号。它会成为本站的管理员，之后这个链接就会失效。
setup-button = 创建我的账号
setup-done = 本站已经有管理员，这个链接已失效。请直接登录。
setup-stale = 这不是最新的链接。服务器每次启动，都会在窗口中打印新的链接。
