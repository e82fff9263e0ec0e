# The game that the API tests start from is empty: each test gives it what it needs.
