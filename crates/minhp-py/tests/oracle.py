"""The problem in plain Python, for the package to be tested against."""

import math


def table(board, wall=None, floor=1, cap=math.inf):
    """An impossible cell needs infinity."""
    rows, cols = len(board), len(board[0])
    needs = [[math.inf] * (cols + 1) for _ in range(rows + 1)]
    needs[rows][cols - 1] = floor
    for row in reversed(range(rows)):
        for col in reversed(range(cols)):
            after = min(needs[row][col + 1], needs[row + 1][col])
            need = max(floor, after - board[row][col])
            if board[row][col] != wall and need <= cap:
                needs[row][col] = need
    return [row[:cols] for row in needs[:rows]]


def min_health(board):
    return table(board)[0][0]


def route(board, wall=None, floor=1, cap=math.inf):
    needs = table(board, wall, floor, cap)
    if needs[0][0] == math.inf:
        return None
    last_row, last_col = len(board) - 1, len(board[0]) - 1
    row, col, moves = 0, 0, ""
    cells, health = [(0, 0)], [min(cap, needs[0][0] + board[0][0])]
    while (row, col) != (last_row, last_col):
        if col == last_col or (
            row < last_row and needs[row + 1][col] < needs[row][col + 1]
        ):
            row, moves = row + 1, moves + "D"
        else:
            col, moves = col + 1, moves + "R"
        cells.append((row, col))
        health.append(min(cap, health[-1] + board[row][col]))
    return {
        "min_health": needs[0][0],
        "moves": moves,
        "cells": cells,
        "health": health,
        "bottleneck": cells[health.index(min(health))],
    }
