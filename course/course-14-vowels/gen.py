import random
import sys

random.seed(int(sys.argv[1]))
words = "apple Ocean river Under island tiger Eagle cloud Ink queue garden rhythm Autumn stone piano"
print(*random.choices(words.split(), k=random.randint(3, 20)))
