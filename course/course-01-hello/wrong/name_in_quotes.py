print("Hello, name!")
