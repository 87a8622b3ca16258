round-key-missing = 這一項必須填寫
round-needs-problem = 請至少選一道題目
round-rule-settled = 已經有人領取輸入，這一項不能再更改
round-privacy-fixed = 是否只讓群組知道這場比賽，在第一次儲存時就已決定
