PRAGMA application_id=1433420644;
PRAGMA user_version=4;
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
INSERT INTO "drill_cards" VALUES('Player 1','table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','hard',12,10,0,0.0,1,1,1.92953428074466359909e-01);
CREATE TABLE drill_scans (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            round INTEGER NOT NULL,
            PRIMARY KEY (learner, game)
        ) WITHOUT ROWID;
INSERT INTO "drill_scans" VALUES('Player 1','table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank',1);
CREATE TABLE games (
            key TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            rules TEXT NOT NULL,
            state TEXT NOT NULL,
            revision INTEGER NOT NULL
        );
INSERT INTO "games" VALUES('table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','UpTime','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"title":"UpTime","theme":"c64"}','{"players":[["Player 1","490",25,null]],"away":[],"stock":"Qc Tc Kh 6s 4h Th As 5c Jh 7d Jc Jd Js 3h 3c 7s 4c Td 9s Qh 5s Ad 8d Qs 3d 7c 2d 9c Ac 3s 2s Ah 6h 4s 6c 7h Kc 2h Qd 4d 5h Ks 8c 9d","discards":"Ts 9h Kd 2c","round":{"entries":[["Player 1",25,"490"]],"cards":"6d 5d 8s 8h","moves":"","discarded":[0,1,0,0,0,0,0,0,1,1,0,0,1],"forfeited":false}}',3);
INSERT INTO "games" VALUES('console','Videocart console','{"decks":1,"hit_soft_17":true,"blackjack_pays":"3:2","peek":false,"double":"any","double_after_split":false,"max_hands":1,"split_by":"rank","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":false,"reshuffle_at":16,"deal_order":"players_first","settle":"at_end","seats":2,"min_bet":1,"max_bet":99,"stake":500,"title":"Videocart","theme":"felt"}','{"table":{"players":[["Left","501",1,null],["Right","501",1,null]],"away":[],"stock":"2d 3c Js 8h 3d Qh 4c Qc 8d 5d 3s 8c 8s 5c Ad Ts 4s 7c 6h Qs 7h As 4d Kc 6d Jc Ac 7d 2h 2c 5h Tc 2s Qd 3h Kd 6s 9h Jh Ah 6c Jd Td Kh 5s 4h","discards":"Th 9d 7s 9c 9s Ks","round":{"entries":[["Left",1,"500"],["Right",1,"500"]],"cards":"Th 9d 7s 9c 9s Ks","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}},"prompt":"BET?","sides":[{"playing":true,"bet":2,"placed":true,"mark":"---","result":""},{"playing":true,"bet":1,"placed":false,"mark":"---","result":"W"}]}',8);
INSERT INTO "games" VALUES('table:decks=1','Custom (1 deck)','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Custom table","theme":"felt"}','{"players":[["[Bot 1]","500",10,null],["Player 1","500",50,null],["[Bot 2]","500",10,null]],"away":[],"stock":"4s 3s 4c Kh Jc 8s Jd Js Jh 7d Qd 8d 3c As Qh 6s 4d Ah 7c 4h 7h 8h 2d 5h 7s 6d 2h 3h Qs Kc 5s Ks 5c 9s 3d Ac Ad 2c 6c 6h 5d Td 2s 8c","discards":"","round":{"entries":[["[Bot 1]",10,"500"],["Player 1",50,"500"],["[Bot 2]",10,"500"]],"cards":"Tc Th Ts 9d Kd 9c Qc 9h","moves":"stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false,"kinds":{"[Bot 1]":["bot",null],"[Bot 2]":["bot",null]}},"kinds":{"[Bot 1]":["bot",null],"[Bot 2]":["bot",null]},"bot_chart":{"hard":{"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"6":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"8":{"2":"H","3":"H","4":"H","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"9":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"10":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"11":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"Dh","A":"Dh"},"12":{"2":"H","3":"H","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"soft":{"12":{"2":"H","3":"H","4":"H","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"H","3":"H","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"18":{"2":"S","3":"Ds","4":"Ds","5":"Ds","6":"Ds","7":"S","8":"S","9":"H","T":"H","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"Ds","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"pairs":{"2":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"3":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"H","T":"H","A":"H"},"4":{"2":"H","3":"H","4":"P","5":"P","6":"P","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"6":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"H","T":"S","A":"H"},"8":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"},"9":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"S","8":"P","9":"P","T":"S","A":"S"},"T":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"A":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"}}}}',2);
CREATE TABLE graded_rounds (
            round INTEGER PRIMARY KEY REFERENCES rounds,
            plan INTEGER NOT NULL REFERENCES plans,
            player TEXT NOT NULL,
            notes TEXT NOT NULL
        );
CREATE TABLE lessons (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            lesson TEXT NOT NULL,
            PRIMARY KEY (learner, game, lesson)
        ) WITHOUT ROWID;
INSERT INTO "lessons" VALUES('Player 1','table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','basics');
CREATE TABLE plans (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE);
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
INSERT INTO "results" VALUES(1,0,'Player 1',10,-100,4900,'Kd 2c','lose',0,0,'[]');
INSERT INTO "results" VALUES(2,0,'Left',1,10,5010,'Th 9c','win',0,0,'[]');
INSERT INTO "results" VALUES(2,1,'Right',1,10,5010,'9d 9s','win',0,0,'[]');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','2026-12-25T03:41:00Z','Ts 9h','{"entries":[["Player 1",10,"500"]],"cards":"Ts 9h Kd 2c","moves":"stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
INSERT INTO "rounds" VALUES(2,'console','2026-12-25T03:41:00Z','7s Ks','{"entries":[["Left",1,"500"],["Right",1,"500"]],"cards":"Th 9d 7s 9c 9s Ks","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
INSERT INTO "table_names" VALUES('Home','table:decks=2,surrender=late','{"decks":2,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"late","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"title":"Custom table","theme":"felt"}');
COMMIT;
