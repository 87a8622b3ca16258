print("Hello, Amy!")
