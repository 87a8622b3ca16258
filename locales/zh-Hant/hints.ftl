hint-two = 你的輸出是兩個錯誤加在一起的結果。{ $first }另外：{ $second }
