from collections import deque

maze = ["S.#..", "..#.#", "....E"]
queue, seen = deque([(0, 0)]), {(0, 0)}
while queue:
    row, col = queue.popleft()
    for r, c in [(row + 1, col), (row, col + 1)]:
        if r < 3 and c < 5 and maze[r][c] != "#" and (r, c) not in seen:
            seen.add((r, c))
            queue.append((r, c))
