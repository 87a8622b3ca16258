hint-two = 你的输出是两个错误加在一起的结果。{ $first }另外：{ $second }
