hour = int(input())
minute = int(input())
length = int(input())
end = hour * 60 + minute + length
print(f"{end // 60 % 24}:{end % 60}")
