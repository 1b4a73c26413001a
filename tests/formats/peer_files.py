"""The first deals of the reference sets, as other solvers' users have them."""

BOARD = """\
JD KD 2S 4C 3S 6D 6S
2D KC KS 5C TD 8S 9C
9H 9S 9D TS 4S 8D 2H
JC 5S QD QH TH QS 6H
5D AD JS 4H 8H 6C
7H QC AS AC 2C 3D
7C KH AH 4D JH 8C
5H 3H 3C 7S 7D TC
"""
MID_GAME = """\
Founds: H-9 C-T D-10 S-9
FC: - TS - JC
: KS QH JS 10H
: KC
: KH QS JH
QC
KD
QD
JD
:
"""
ORIGINAL = """\
freecell
Jd,2d,9h,Jc,5d,7h,7c,5h,
Kd,Kc,9s,5s,Ad,Qc,Kh,3h,
2s,Ks,9d,Qd,Js,As,Ah,3c,
4c,5c,10s,Qh,4h,Ac,4d,7s,
3s,10d,4s,10h,8h,2c,Jh,7d,
6d,8s,8d,Qs,6c,3d,8c,10c,
6s,9c,2h,6h,
"""
TALON = """\
Talon: 6C KH 7H 7S 8C QS 3H 2S 4D AC 5H 6D 2C KC 4C KD AH JC TC 4H TS 8D 4S 9C
5D
<9D> 5C
<2H> <3D> 6S
<JH> <7D> <6H> QH
<8S> <7C> <KS> <QD> JD
<QC> <9H> <TD> <AD> <JS> 8H
<AS> <5S> <3S> <2D> <3C> <9S> TH
"""
DIGITS = """\
052092023113084121014051032072071093054064063134102034123122012022112114031083094103\
061133073074081124033024042011053062021131041132013111101043104082044091
"""
JSON = """\
{"tableau piles": [
  ["5D"],
  ["9d", "5C"],
  ["2h", "3d", "6S"],
  ["Jh", "7d", "6h", "QH"],
  ["8s", "7c", "Ks", "Qd", "JD"],
  ["Qc", "9h", "10d", "Ad", "Js", "8H"],
  ["As", "5s", "3s", "2d", "3c", "9s", "10H"]],
 "stock": ["9C", "4S", "8D", "10S", "4H", "10C", "JC", "AH", "KD", "4C", "KC", "2C",
  "6D", "5H", "AC", "4D", "2S", "3H", "QS", "8C", "7S", "7H", "KH", "6C"]}
"""
MINIMAL = """\
5D 9D 5C 2H 3D 6S JH 7D 6H QH 8S 7C KS QD JD QC 9H TD AD JS 8H AS 5S 3S 2D 3C 9S TH \
9C 4S 8D TS 4H TC JC AH KD 4C KC 2C 6D 5H AC 4D 2S 3H QS 8C 7S 7H KH 6C
"""
PYRAMID = """\
7h
6h Th
3d Jh Qc
2h 4h 9s 8d
7s 9d 4c 6c Qd
Ah 4s 2s Ks Jc 5c
5h 2d Qs 5s 9h 6d 3c
7d 2c 6s 8c Ac 3h 8s Ad 7c Kc 8h Kh Qh Js Td As Ts Jd 9c 4d Kd Tc 3s 5d
"""
TRIPEAKS = """\
8d 6d 8h
9s 2s 5s Ks 3h 4c
3d Qh Qs Jc Ad 8s Ts 2d Qc
Kc 5d 4s 5c As Qd 6c Jd 2c Ac
7h
Jh 9d 7c Ah 3c 3s Td 4d 9c 7d 2h 4h 5h Js 8c Tc Th 6s Kd 7s Kh 9h 6h
"""
SIGODEN = """\
Stock: 9♣4♠8♦T♠4♥T♣J♣A♥K♦4♣K♣2♣6♦5♥A♣4♦2♠3♥Q♠8♣7♠7♥K♥6♣
Tableau1: |5♦
Tableau2: 9♦|5♣
Tableau3: 2♥3♦|6♠
Tableau4: J♥7♦6♥|Q♥
Tableau5: 8♠7♣K♠Q♦|J♦
Tableau6: Q♣9♥T♦A♦J♠|8♥
Tableau7: A♠5♠3♠2♦3♣9♠|T♥
DrawCount: 3
"""
PRINTED_BOARD = """\
Foundations: H-0 C-0 D-0 S-0
Talon: ==> 6C KH 7H 7S 8C QS 3H 2S 4D AC 5H 6D 2C KC 4C KD AH JC TC 4H TS 8D 4S 9C <==
: 5D
: <9D> 5C
: <2H> <3D> 6S
: <JH> <7D> <6H> QH
: <8S> <7C> <KS> <QD> JD
: <QC> <9H> <TD> <AD> <JS> 8H
: <AS> <5S> <3S> <2D> <3C> <9S> TH
"""
DIAGRAM = """\
 0:
 1: 5D
 2: 5C -9D
 3: 6S -3D-2H
 4: QH -6H-7D-JH
 5: JD -QD-KS-7C-8S
 6: 8H -JS-AD-TD-9H-QC
 7: TH -9S-3C-2D-3S-5S-AS
 8: 6C KH 7H 7S 8C QS 3H 2S 4D AC 5H 6D 2C KC 4C KD AH JC TC 4H TS 8D 4S 9C
 9:
10:
11:
12:
Minimum Moves Needed: 80
"""

FILES = {
    "fc-solve": (BOARD, "freecell", True),
    "fc-solve with colons": (
        "Freecells:\n: " + BOARD.replace("A", "1").strip().replace("\n", "\n: "),
        "freecell",
        True,
    ),
    "original": (ORIGINAL, "freecell", True),
    "PySol": (TALON, "klondike3", False),
    "printed board": (PRINTED_BOARD, "klondike3", False),
    "printed board and verdict": (
        PRINTED_BOARD + "Solved in 9 moves. Took 5 ms.\nDR1 W1",
        "klondike3",
        False,
    ),
    "diagram": (DIAGRAM, "klondike3", False),
    "digits": (DIGITS, "klondike3", False),
    "JSON": (JSON, "klondike3", False),
    "MinimalKlondike": (MINIMAL, "klondike3", False),
    "Pyramid list": (PYRAMID, "pyramid", False),
    "TriPeaks list": (TRIPEAKS, "tripeaks", False),
    "sigoden": (SIGODEN, "klondike3", True),
}
"""The text, its game, and whether the text says so."""
