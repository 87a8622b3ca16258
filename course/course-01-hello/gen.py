import random
import sys

random.seed(int(sys.argv[1]))
starts = ["Al", "Bel", "Cor", "Dan", "El", "Fin", "Jul", "Kar", "Lil", "Mar", "Nor", "Sel"]
print(random.choice(starts) + random.choice(["a", "en", "ia", "ian", "ina", "o", "y"]))
