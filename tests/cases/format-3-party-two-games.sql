PRAGMA application_id = 1433420644;
PRAGMA user_version = 3;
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
INSERT INTO "games" VALUES('table:','Classic','{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Classic","theme":"felt"}','{"moment":5,"clock":600,"saved_at":1798705503.9353278,"code":"bb6prd5yud62kbwt","host_key":"cf9bY9iDCyWc23altF7BQzSBAa-hjkmQ","guests":[["Ann","3b7a3d7c077b294c14b7f38188d6fa76fd09846941385bb1ea4854c0e22bf837",true,3,false],["Bo","ccfac817e04bce4c967efdac52acd381d27b829a62f57a6d5bedb5018a984c1a",true,3,false]],"table":{"version":1,"rules":{"decks":6,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Classic","theme":"felt"},"players":[["Ann","475",25,null],["Bo","475",25,null]],"away":[["Cy","475",25,null]],"stock":"2s 6d Kh 5d 6h 4h 2c 5d 6h Jc Jd 9c Ah Th 8c Qh Qd 5c 6s 9d As Jh 9c Kd 9d 5h 4d Th 6d 7h Ts 3h 6s 7c 3s 4d 9h Kh As As Jc 7c 8s Ks 2d 3c Qh 3d 3d 9c Qc 5d 4s Qh Kh Kc 5c 7c 6c 7h 7h 3d Qd 7c Kc 8h 6h 2s 3d 9h 5s 7s Qh Jh 8c 4s 5h 5s Jc Jh 7d Ad 7d 4s 4h Ts 7d 7d 3s 6h 3c 8d Qs 3s Kc Jh Ad Jc Kc 5d Td Qc 2c 3h 8d Th 4d 7h 4h Th 8d Ah Qs 8h 9d 8h Ad Ks As Ks Ts 7d 9d 2s Qs 7c 5h Tc 2s Qs Jh 7h 4h 9h Kd 6c Td 8s Td 7s 3c Kc Th Qs 4d 6s 3d 9s 9h 6d Js 6h Ac Js Qc 8c 4d 3c Qd 6s 2d 5d Tc Td 4h 7s 5c 6c 2h 5s 7d 2h Ks 9d Kd Ts 6d As 2d 8s 7s Js Jc Ac As Ks 5h 8s 4s 8d 3h 2h 3s 6s Tc 5h 7s 9c Tc Jd 3c Ks 2h 6h 9s Ah Tc 4s Ad 9s 9c Kc 9s Jd 2c Jd Qd 7s Js 8h 5s 5s Kd Qc Qh 9s Jd 6d 9s 2s 2h 2d Ac Jc 8c Ad 2c 2s 8c Ac 5s 5c 4h Ah 8d Ac 9h 5d Td Ah 3s Ac 3h 8s 5c 3h 3c 4c 8h 9d Td Ad 4c Ts 4c Js Tc 9h 3h Kh 3d Kh 6c 2h Kd 8s Qc Qd 8c 6c 4d Kd 4c 6d Th 7c 7h Qc Ts 8d Ah Js 4c 2c 5h Qh 8h 3s","discards":"6c Jh 2d Qs 6s 4c 4s Jd","round":{"entries":[["Ann",25,"475"],["Bo",25,"475"]],"cards":"2d 5c Qd 2c 9c Kh","moves":"","discarded":[0,1,0,2,0,2,0,0,0,0,2,1,0],"forfeited":false},"stacked":"","random":null},"wagers":{},"match":{"rounds":0,"has_started":true,"played":1,"is_called":false,"is_over":false,"scores":{"Ann":{"rounds":1,"new_stakes":0,"decisions":1,"right":0},"Bo":{"rounds":1,"new_stakes":0,"decisions":1,"right":0},"Cy":{"rounds":1,"new_stakes":0,"decisions":1,"right":0}}},"doubts":[],"hints":false,"bots":0}',18);
INSERT INTO "games" VALUES('console','Videocart console','{"decks":1,"hit_soft_17":true,"blackjack_pays":"3:2","peek":false,"double":"any","double_after_split":false,"max_hands":1,"split_by":"rank","resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":false,"reshuffle_at":16,"deal_order":"players_first","settle":"at_end","seats":2,"min_bet":1,"max_bet":99,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Videocart","theme":"felt"}','{"moment":9,"clock":0,"saved_at":1798705525.8105938,"code":"5rhrxykiakcef6g8","host_key":"VntZyQI9BL5ZMqBbuQ0p3QuS8h7ng2ip","guests":[["Di","596482e621a8ae587dcbb9333c9b2dc8f17c262dcecaf6705212a0dde31f3ae8",true,4,false],["Ed","ed01adedd6a0d715eb6ae2e816318d9f4f1dce71612ac850db9f950a8aa15b7d",true,2,false]],"console":{"table":{"players":[["Left","489",11,null],["Right","499",1,null]],"away":[],"stock":"Qh 8d 5c 4h 6d Ac 2c Ad Qc Td 7d Ah Qd 8h 9c 6c Jd Kd 8s 2d Kc Jc Kh 2s 3s 5d Ts 7c Ks 6h Jh Tc Th 4c 5s 3d 9d 5h 6s 7h 2h As Qs 8c","discards":"7s 4d 3h 9s 9h 4s 3c Js","round":{"entries":[["Left",11,"500"],["Right",1,"500"]],"cards":"7s 4d 3h 9s 9h 4s 3c Js","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}},"prompt":"BET?","sides":[{"playing":true,"bet":11,"placed":false,"mark":"---","result":"L"},{"playing":true,"bet":1,"placed":false,"mark":"---","result":"L"}]},"holders":["Di","Ed"],"sitting_out":[],"seating":[0,1]}',11);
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
