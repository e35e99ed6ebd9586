"""The problem in plain Python, for the package to be tested against."""

import math


def table(board):
    rows, cols = len(board), len(board[0])
    needs = [[math.inf] * (cols + 1) for _ in range(rows + 1)]
    needs[rows][cols - 1] = 1
    for row in reversed(range(rows)):
        for col in reversed(range(cols)):
            after = min(needs[row][col + 1], needs[row + 1][col])
            needs[row][col] = max(1, after - board[row][col])
    return [row[:cols] for row in needs[:rows]]


def min_health(board):
    return table(board)[0][0]


def route(board):
    needs, last_row, last_col = table(board), len(board) - 1, len(board[0]) - 1
    row, col, moves = 0, 0, ""
    cells, health = [(0, 0)], [needs[0][0] + board[0][0]]
    while (row, col) != (last_row, last_col):
        if col == last_col or (
            row < last_row and needs[row + 1][col] < needs[row][col + 1]
        ):
            row, moves = row + 1, moves + "D"
        else:
            col, moves = col + 1, moves + "R"
        cells.append((row, col))
        health.append(health[-1] + board[row][col])
    return {
        "min_health": needs[0][0],
        "moves": moves,
        "cells": cells,
        "health": health,
        "bottleneck": cells[health.index(min(health))],
    }
