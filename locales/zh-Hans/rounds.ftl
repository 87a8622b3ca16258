round-key-missing = 这一项必须填写
round-needs-problem = 请至少选一道题目
round-rule-settled = 已经有人领取输入，这一项不能再更改
round-privacy-fixed = 是否只让群组知道这场比赛，在第一次保存时就已决定
