PRAGMA application_id=1433420644;
PRAGMA user_version=2;
BEGIN TRANSACTION;
CREATE TABLE drill_cards (
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            number INTEGER NOT NULL,
            up INTEGER NOT NULL,
            level INTEGER NOT NULL,
            seen_at REAL NOT NULL,
            asked INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            error_cost REAL NOT NULL,
            PRIMARY KEY (game, kind, number, up)
        ) WITHOUT ROWID;
CREATE TABLE drill_scans (game TEXT PRIMARY KEY, round INTEGER NOT NULL);
CREATE TABLE games (
            key TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            rules TEXT NOT NULL,
            state TEXT NOT NULL,
            revision INTEGER NOT NULL
        );
INSERT INTO "games" VALUES('table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','UpTime','{"decks":1,"hit_soft_17":false,"blackjack_pays":"3:2","peek":true,"double":"9-11","double_after_split":false,"max_hands":2,"split_by":"rank","resplit_aces":false,"hit_split_aces":true,"surrender":"none","insurance":true,"reshuffle_at":null,"deal_order":"dealer_first","settle":"at_once","seats":7,"min_bet":1,"max_bet":500,"stake":500,"title":"UpTime","theme":"c64"}','{"players":[["Ann","520",20,null],["[Bot 1]","600",100,null]],"away":[["Player 1","500",0,null]],"stock":"4s 4c 2h 7h 3d 7c 3c 7s Jh Jd 6c Ac 3h Jc 8c 2d 5h 5c As 9d 6s Kh Ah 4d Ts Ad 6d 9h Td 4h 3s 2c 8s 9c 8h Qc Ks 5d Qs 7d 5s 6h 2s Js Kc Qh","discards":"Tc 8d Th 9s Kd Qd","round":{"entries":[["Ann",20,"500"],["[Bot 1]",100,"500"]],"cards":"Tc 8d Th 9s Kd Qd","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}}',5);
CREATE TABLE results (
            round INTEGER NOT NULL REFERENCES rounds,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            bet INTEGER NOT NULL,
            net_tenths INTEGER NOT NULL,
            bankroll_tenths INTEGER NOT NULL,
            hands TEXT NOT NULL,
            outcomes TEXT NOT NULL,
            PRIMARY KEY (round, seat)
        ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,'Ann',20,200,5200,'Th Kd','win');
INSERT INTO "results" VALUES(1,1,'[Bot 1]',100,1000,6000,'9s Qd','win');
CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        );
INSERT INTO "rounds" VALUES(1,'table:deal_order=dealer_first,decks=1,double=9-11,double_after_split=false,hit_split_aces=true,max_hands=2,split_by=rank','2026-12-31T08:22:07Z','Tc 8d','{"entries":[["Ann",20,"500"],["[Bot 1]",100,"500"]],"cards":"Tc 8d Th 9s Kd Qd","moves":"stand stand","discarded":[0,0,0,0,0,0,0,0,0,0,0,0,0],"forfeited":false}');
COMMIT;
