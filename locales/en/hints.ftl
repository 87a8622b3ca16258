hint-two = Your output is that of two mistakes together. { $first } And: { $second }
