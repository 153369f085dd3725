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
INSERT INTO "games" VALUES('table:decks=2,surrender=late','Custom (decks=2,surrender=late)','{"decks":2,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"any","double_after_split":true,"max_hands":4,"split_by":"value","resplit_aces":false,"hit_split_aces":false,"surrender":"late","insurance":true,"reshuffle_at":null,"deal_order":"players_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"blackjack_takes":"all","charlie":0,"double_cards":"two","double_split_aces":true,"dealer_22":"bust","free_bets":false,"deck":"standard","player_21_wins":false,"bonus_21":false,"double_rescue":false,"side_bets":"none","side_odds":"usual","title":"Custom table","theme":"felt"}','{"players":[["Player 1","515.0",10,null]],"away":[],"stock":"7d 4d Tc 8s 5d Td 6h 2d 8h 4d Ks 6s 2h 6s 5h Js 3h 2s Ac Ks 9c 8c 2s 7d Kh 3c 4c Jd 8d Qd 7c Ac Ah Jd 2c Th Kh 7h 9h 6c 3h Ts Th 9c 2d Qh 6d 9s 7s 3c 2c Qc 8h Kd Js 3d Jh Kc As 8s 4h 7s 3s Qs 7h 5c Ts 3d 6c As 8d 4c 6h 4s Jc Td 5s 4h 8c Jh Jc Kd 5h Qh 5d 3s Qd Tc 2h 7c Ah 5c 9h 5s 6d Ad 4s Qc Qs 9d","discards":"Ad 9d Kc 9s","round":{"entries":[["Player 1",10,"500"]],"cards":"Ad 9d Kc 9s","moves":"","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}}',1);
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
INSERT INTO "results" VALUES(1,0,'Player 1',10,150,5150,'Ad Kc','blackjack',0,0,'[]');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:decks=2,surrender=late','2026-12-31T08:49:43Z','9d 9s','{"entries":[["Player 1",10,"500"]],"cards":"Ad 9d Kc 9s","moves":"","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
COMMIT;
