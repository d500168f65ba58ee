import json, sys

for line in sys.stdin:
    moves = json.loads(line)["match"]["legalMoves"]
    print(json.dumps(moves[0]), flush=True)
