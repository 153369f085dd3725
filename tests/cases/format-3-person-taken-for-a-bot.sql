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
INSERT INTO "games" VALUES('table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','UpTime','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"title":"UpTime","theme":"c64"}','{"players":[["Ann","540",20,null],["[Bot 1]","610",10,10]],"away":[["Player 1","500",0,null]],"stock":"4s 4c 2h 7h 3d 7c 3c 7s 6c Ac 3h Jc 8c 2d 5h 5c As 6s Kh Ah 4d Ts Ad 6d Td 4h 3s 2c 8s 8h Ks 5d Qs 7d 5s 6h 2s Js Kc Qh","discards":"Tc 8d Th 9s Kd Qd 9d 9h Jh 9c Jd Qc","round":{"entries":[["Ann",20,"520"],["[Bot 1]",10,"600"]],"cards":"9d 9h Jh 9c Jd Qc","moves":"stand stand","discarded":[0,0,0,0,0,0,0,1,1,2,0,1,1],"forfeited":false}}',7);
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
INSERT INTO "results" VALUES(1,0,'Ann',20,200,5200,'Th Kd','win',0,0,'[]');
INSERT INTO "results" VALUES(1,1,'[Bot 1]',100,1000,6000,'9s Qd','win',0,0,'[]');
INSERT INTO "results" VALUES(2,0,'Ann',20,200,5400,'Jh Jd','win',0,0,'[]');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','2026-12-31T08:22:07Z','Tc 8d','{"entries":[["Ann",20,"500"],["[Bot 1]",100,"500"]],"cards":"Tc 8d Th 9s Kd Qd","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
INSERT INTO "rounds" VALUES(2,'table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','2026-12-31T08:22:24Z','9d 9h','{"entries":[["Ann",20,"520"],["[Bot 1]",10,"600"]],"cards":"9d 9h Jh 9c Jd Qc","moves":"stand stand","discarded":[0,0,0,0,0,0,0,1,1,2,0,1,1],"forfeited":false}');
CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL);
COMMIT;
