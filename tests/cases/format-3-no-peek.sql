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
INSERT INTO "games" VALUES('table:double=9-11,max_hands=2,peek=false','European','{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","peek":false,"double":"9-11","double_after_split":true,"max_hands":2,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"European","theme":"felt"}','{"players":[["Player 1","490",10,null]],"away":[],"stock":"Kh Jh 4c 6s 7s 5d 4c 2c 6h Jh Qh Ac 9h Th 5h 8d 7c Qs Td 7h Qs 3d 9c 8c Ad 2h 9s 9d Ah 9c Kd Th Qs As Ad 5s 6c 6s Tc Ac Jd Ac 4h 3h Ts 8s 3h Kd 4s 5s 7d 4s 5c 8s 7d 2h 7d Kc Jc 6d 3s 7h As 9h Js Js 7s 3c Kh 8h 3d 3d 6h 3d Ts 8s 6c 3h 4s 3c 7d Js 3h 9s 8s 9h 3s 4d 9s Ts 8c Jc 2c Jh 6c 8d Js 5h Tc Tc Ad 9c 2c 7c Qd 8c 5s Ah 7c Ts Jd 2d As 2s 3h 6h 5c 4c 6s 6h Qd Jc Jd Qs 3c Ah 4c 5h 7h Ts 8s 6d 2s Jc As Jc 3h Tc Qs Ks Ks 5d 8h 9d 2d 9c 7s Td Kc Kd 9c 7s Kh 6c 4c 9s Td 8h 2c 3d 5d 4h 2s Th 4d 5d 2d Kc 8s Ad 9c 9d Kc Ac 4d 8c 6h Qc Kh Th 8d 8d 8h Ah 9d 4h Qc 6d 2c Qd Ts 2h Kd Td Ks Ks 9s Jd 4d 5c 4s Kd 5h Kd 3s 2c 3d 5h Jh 8h Ah Ad Td 5c 3c 6d 6s Qc 8h Qc 4h Jh Kh 7d Tc 7c Td 7h 3s Qd Kc 2s 6d 5s 6h 2d 5c Th Th 2d Jd 4h 6d 2s 9h 4d 7s 6s Js Qd Ad 3c Jc 6s 6c Kc 6c 2h 4s 3s 4c 2h Qd 2s Qh Qs 4h 5h As 7c Tc 4d 3s Qc Ks 8c 9h 3c 7c 2h 9d 7h Qh Ac Jh 5d 4s Ac 8d 9s Qc 2d Qh Qh 8d 7h Qh 8c Jd 9d 5s 9h 7d 5s As 5c Kh Js","discards":"7s Ah 5d Ks","round":{"entries":[["Player 1",10,"500"]],"cards":"7s Ah 5d Ks","moves":"decline stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}}',3);
INSERT INTO "games" VALUES('table:decks=1,double_after_split=false,hit_soft_17=true,insurance=false,max_bet=99,max_hands=1,peek=false,reshuffle_at=16,seats=2,settle=at_end,split_by=rank','Videocart','{"decks":1,"hit_soft_17":true,"blackjack_pays":"3:2","peek":false,"double":"any","double_after_split":false,"max_hands":1,"split_by":"rank","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":false,"reshuffle_at":16,"deal_order":"players_first","settle":"at_end","seats":2,"min_bet":1,"max_bet":99,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Videocart","theme":"felt"}','{"players":[["Player 1","490",10,null]],"away":[],"stock":"7c 9s Jc Qc 7s Qd Jh Js 3h 8d Ks 3c 7d Th Kh 7h 6d 3d Qh 6h 2d Kc Ts As Tc 4s Kd 8s 8c 3s 6c Ac 4c Qs 6s 2c Td 9c Ah Ad 4d 9d 5s 5c 8h 9h 4h","discards":"2s Jd 2h 5h 5d","round":{"entries":[["Player 1",10,"500"]],"cards":"2s Jd 2h 5h 5d","moves":"stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}}',2);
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
INSERT INTO "results" VALUES(1,0,'Player 1',10,-100,4900,'7s 5d','lose',0,0,'[]');
INSERT INTO "results" VALUES(2,0,'Player 1',10,-100,4900,'2s 2h','lose',0,0,'[]');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:double=9-11,max_hands=2,peek=false','2026-12-31T08:44:16Z','Ah Ks','{"entries":[["Player 1",10,"500"]],"cards":"7s Ah 5d Ks","moves":"decline stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
INSERT INTO "rounds" VALUES(2,'table:decks=1,double_after_split=false,hit_soft_17=true,insurance=false,max_bet=99,max_hands=1,peek=false,reshuffle_at=16,seats=2,settle=at_end,split_by=rank','2026-12-31T08:44:17Z','Jd 5h 5d','{"entries":[["Player 1",10,"500"]],"cards":"2s Jd 2h 5h 5d","moves":"stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
COMMIT;
