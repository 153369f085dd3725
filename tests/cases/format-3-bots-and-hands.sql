PRAGMA application_id=1433420644;
PRAGMA user_version=3;
BEGIN TRANSACTION;
CREATE TABLE count_scores (
            id INTEGER PRIMARY KEY,
            learner TEXT NOT NULL,
            drill TEXT NOT NULL,
            scored_at TEXT NOT NULL,
            asked INTEGER NOT NULL,
            correct INTEGER NOT NULL,
            seconds REAL NOT NULL
        );
CREATE TABLE current_learner (learner TEXT NOT NULL);
CREATE TABLE drill_cards (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            number INTEGER NOT NULL,
            up INTEGER NOT NULL,
            level INTEGER NOT NULL,
            seen_at REAL NOT NULL,
            asked INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            error_cost REAL NOT NULL,
            PRIMARY KEY (learner, game, kind, number, up)
        ) WITHOUT ROWID;
CREATE TABLE drill_scans (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            round INTEGER NOT NULL,
            PRIMARY KEY (learner, game)
        ) WITHOUT ROWID;
CREATE TABLE games (
            key TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            rules TEXT NOT NULL,
            state TEXT NOT NULL,
            revision INTEGER NOT NULL
        );
INSERT INTO "games" VALUES('table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','UpTime','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"UpTime","theme":"c64"}','{"players":[["[Bot 1]","510",10,null],["Player 1","500",50,null],["[Bot 2]","490",10,null]],"away":[],"stock":"2d 5c 3s 4d Ac 6c 2c 6h 7h 5h 3d Kh Ad 6d 6s 3h 5d 8c 4s 7d Ah 3c Td 7c Th Jc As Qd Ks 5s 2h Js 8s 4c 4h Kc","discards":"Tc 8d Ts 9c Kd Qc 9h 7s","round":{"entries":[["[Bot 1]",10,"510"],["Player 1",50,"500"],["[Bot 2]",10,"490"]],"cards":"9s 9d Jh Jd Qh Qs 8h 2s","moves":"stand","discarded":[0,0,0,0,0,0,1,1,2,2,0,1,1],"forfeited":false},"bot_chart":{"hard":{"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"6":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"8":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"9":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"10":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"11":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"Dh","A":"Dh"},"12":{"2":"H","3":"H","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"soft":{"12":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"H","T":"H","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"pairs":{"2":{"2":"H","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"3":{"2":"H","3":"H","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"6":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"S","A":"H"},"8":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"},"9":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"S","8":"P","9":"P","T":"S","A":"S"},"T":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"A":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"}}}}',4);
INSERT INTO "games" VALUES('plan:3f119b73cc6971da:ann','Custom table, Hi-Lo 10 to 2x40','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":10,"max_bet":500,"stake":20000,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Custom table, Hi-Lo 10 to 2x40","theme":"felt"}','{"players":[["[Bot 1]","20010",10,null],["Ann","10040",40,null],["[Hand 2]","10040",40,null]],"away":[],"stock":"2c 5d 4h Ac 3c 7c 3h Ah 6h 6d 5s 4d Ks 5c 7h 2s 6c 2h 6s 7s Qh 8d As 7d Kh Th 4s Kd 3d Jc 2d 4c 5h 9s 3s Ad","discards":"Tc Ts Td 9d 9h Kc Qc 9c","round":{"entries":[["[Bot 1]",10,"20010"],["Ann",40,"10040"],["[Hand 2]",40,"10040"]],"cards":"Jh Js Jd 8s 8h 8c Qs Qd","moves":"stand","discarded":[0,0,0,0,0,0,0,0,3,3,0,1,1],"forfeited":false},"bot_chart":{"hard":{"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"6":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"8":{"2":"H","3":"H","4":"H","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"9":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"10":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"11":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"Dh","A":"Dh"},"12":{"2":"H","3":"H","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"soft":{"12":{"2":"H","3":"H","4":"H","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"18":{"2":"S","3":"Ds","4":"Ds","5":"Ds","6":"Ds","7":"S","8":"S","9":"H","T":"H","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"Ds","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"pairs":{"2":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"3":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"H","T":"H","A":"H"},"4":{"2":"H","3":"H","4":"P","5":"P","6":"P","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"6":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"H","T":"S","A":"H"},"8":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"},"9":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"S","8":"P","9":"P","T":"S","A":"S"},"T":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"A":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"}}},"hands":2,"grader":{"until_check":6,"told":null,"was_playing":true,"is_asking":false,"judged":{"betting":1,"playing":2},"wrong":{"betting":1,"playing":0},"latest":null,"verdicts":[]}}',5);
CREATE TABLE graded_rounds (
            round INTEGER PRIMARY KEY REFERENCES rounds,
            plan INTEGER NOT NULL REFERENCES plans,
            player TEXT NOT NULL,
            notes TEXT NOT NULL
        );
INSERT INTO "graded_rounds" VALUES(2,1,'Ann','{"was_playing":false,"before":0}');
CREATE TABLE lessons (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            lesson TEXT NOT NULL,
            PRIMARY KEY (learner, game, lesson)
        ) WITHOUT ROWID;
CREATE TABLE plans (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
INSERT INTO "plans" VALUES(1,'# An Upcard game plan. Edit it freely, then score it again with: upcard plan --plan FILE

version = 1
bankroll = 20000
seats = 2
rounds_per_hour = 100
hours = 20

[count]
# A back-counter has enter_at and leave_below here too.
system = "hi-lo"
start = 0
rounding = "floor"
deck_estimate = "exact"

[bets]
# The money bet from each count up. "2 x 50" is two hands of 50, and 0 sits out.
below = 10
2 = "2 x 40"

[indices]
# Plays that leave the chart, one a line.
plays = """
hard 16 vs T: stand at 0 and up, else hit
hard 15 vs T: stand at +4 and up, else hit
hard 12 vs 2: stand at +3 and up, else hit
hard 12 vs 3: stand at +2 and up, else hit
hard 12 vs 4: stand at 0 and up, else hit
hard 13 vs 2: stand at -1 and up, else hit
insurance: insure at +3 and up
"""

[rules]
title = "Custom table"
decks = 1
hit_soft_17 = false
blackjack_pays = "3:2"
peek = true
double = "any"
double_after_split = true
max_hands = 4
split_by = "value"
resplit_aces = false
hit_split_aces = false
surrender = "none"
insurance = true
deal_order = "players_first"
settle = "at_once"
seats = 7
min_bet = 10
max_bet = 500
stake = 500
blackjack_takes = "all"
charlie = 0
double_cards = "two"
double_split_aces = true
dealer_22 = "bust"
free_bets = false
deck = "standard"
player_21_wins = false
bonus_21 = false
double_rescue = false
side_bets = "none"
side_odds = "usual"
');
CREATE TABLE results (
            round INTEGER NOT NULL REFERENCES rounds,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            bet INTEGER NOT NULL,
            net_tenths INTEGER NOT NULL,
            bankroll_tenths INTEGER NOT NULL,
            hands TEXT NOT NULL,
            outcomes TEXT NOT NULL, side_staked INTEGER NOT NULL DEFAULT 0, side_net_tenths INTEGER NOT NULL DEFAULT 0, side_bets TEXT NOT NULL DEFAULT '[]',
            PRIMARY KEY (round, seat)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1,'Player 1',50,0,5000,'9c 9h','push',0,0,'[]');
INSERT INTO "results" VALUES(2,1,'Ann',40,400,200400,'Ts Kc','win',0,0,'[]');
INSERT INTO "results" VALUES(2,2,'Ann',40,400,200800,'Td Qc','win',0,0,'[]');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','2026-12-31T08:22:28Z','Tc 8d','{"entries":[["[Bot 1]",10,"500"],["Player 1",50,"500"],["[Bot 2]",10,"500"]],"cards":"Tc 8d Ts 9c Kd Qc 9h 7s","moves":"stand stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
INSERT INTO "rounds" VALUES(2,'plan:3f119b73cc6971da:ann','2026-12-31T08:22:28Z','9d 9c','{"entries":[["[Bot 1]",10,"20000"],["Ann",40,"10000"],["[Hand 2]",40,"10000"]],"cards":"Tc Ts Td 9d 9h Kc Qc 9c","moves":"stand stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
COMMIT;
