"""The simulated event that every platform plays: three boards are open in the last round."""

CROSSTABLE = """\
No,Name,Rating,Rd 1,Rd 2,Rd 3,Total
1,Player 1,2100,W4,W2,A3,2
2,Player 2,2000,W5,L1,A6,1
3,Player 3,1900,W6,W5,A1,2
4,Player 4,1850,L1,D6,A5,0.5
5,Player Ł,1700,L2,L3,A4,0
6,Player 6,1600,L3,D4,A2,0.5
"""
ANNOUNCEMENT = "$$G 200-100-50, U1800 $40"

RESULTS = {1: "1-0", 2: "1-0", 3: "0-1"}
"""Players 1, 2 and Ł win. So Players 2 and 3 share 100 + 50, and Ł is the best under 1800."""
CASH = {"Player 1": "200.00", "Player 2": "75.00", "Player 3": "75.00", "Player Ł": "40.00"}
