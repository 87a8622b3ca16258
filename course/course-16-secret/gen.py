import random
import sys

random.seed(int(sys.argv[1]))
words = "meet at the zoo bring my yellow box quickly wait by river gate seven lazy foxes jump"
print(random.randint(1, 25))
print(*random.sample(words.split(), random.randint(3, 8)))
