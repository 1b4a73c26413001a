"""The checker: a naive compiled replay of real moves, which shares no code with the searches.

Python calls `lines`, and kernels call `replay`. Each game's file mirrors its file in `rules/games`, and holds
the functions of `replay.Game`. Such a file is only for speed: without one, `rules` checks the game's lines.
"""
