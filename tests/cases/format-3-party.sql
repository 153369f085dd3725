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
INSERT INTO "games" VALUES('table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','UpTime','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"UpTime","theme":"c64"}','{"moment":3,"clock":0,"saved_at":1798705349.9154,"code":"gx3s7x6nkgdpynta","host_key":"RFsFV4rVmxQxX624cBVLG89J5_EO1OPb","guests":[["Ann","3ba3f5f43b92602683c19aee62a20342b084dd5971ddd33808d81a328879a547",true,0,false]],"table":{"version":1,"rules":{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"UpTime","theme":"c64"},"players":[["[Bot 1]","500",10,null],["Ann","500",50,null],["[Bot 2]","500",10,null]],"away":[],"stock":"Jh 4s 5c 3d Ah 4c Ac Qh Kc 3h Qc 6d 5s 2s 4d 9c Jc As 5d 8h 7c Kd 3c 6h 7d 3s 4h 8c Jd 2d 2h 6c 5h Ad 6s 7s Td 9s 2c Th Qs Js 8d Ks","discards":"","round":{"entries":[["[Bot 1]",10,"500"],["Ann",50,"500"],["[Bot 2]",10,"500"]],"cards":"Ts 8s Tc 9d Kh Qd 9h 7h","moves":"stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false},"stacked":"","random":null},"wagers":{},"match":{"rounds":0,"has_started":true,"played":0,"is_called":false,"is_over":false,"scores":{}},"doubts":[],"hints":true,"bots":2,"bot_chart":{"hard":{"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"6":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"8":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"9":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"H","8":"H","9":"H","T":"H","A":"H"},"10":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"11":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"Dh","A":"Dh"},"12":{"2":"H","3":"H","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"soft":{"12":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"13":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"14":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"15":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"16":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"17":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"18":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"H","T":"H","A":"S"},"19":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"20":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"21":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"}},"pairs":{"2":{"2":"H","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"3":{"2":"H","3":"H","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"H","A":"H"},"4":{"2":"H","3":"H","4":"H","5":"H","6":"H","7":"H","8":"H","9":"H","T":"H","A":"H"},"5":{"2":"Dh","3":"Dh","4":"Dh","5":"Dh","6":"Dh","7":"Dh","8":"Dh","9":"Dh","T":"H","A":"H"},"6":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"H","8":"H","9":"H","T":"H","A":"H"},"7":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"H","9":"H","T":"S","A":"H"},"8":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"},"9":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"S","8":"P","9":"P","T":"S","A":"S"},"T":{"2":"S","3":"S","4":"S","5":"S","6":"S","7":"S","8":"S","9":"S","T":"S","A":"S"},"A":{"2":"P","3":"P","4":"P","5":"P","6":"P","7":"P","8":"P","9":"P","T":"P","A":"P"}}}}',5);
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
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
COMMIT;
