def after(n):
    return 3 * n + 1 if n % 2 else n // 2
