BEGIN TRANSACTION;
CREATE TABLE shopcrawl_alerts (
	id INTEGER NOT NULL, 
	domain VARCHAR(255) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	parameter VARCHAR(64), 
	message TEXT NOT NULL, 
	url TEXT, 
	raised_at DATETIME NOT NULL, 
	sent_at DATETIME, 
	closed_at DATETIME, 
	PRIMARY KEY (id)
);
CREATE TABLE shopcrawl_attempts (
	domain VARCHAR(255) NOT NULL, 
	number INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	exit_status INTEGER, 
	PRIMARY KEY (domain)
);
CREATE TABLE shopcrawl_baselines (
	domain VARCHAR(255) NOT NULL, 
	counts JSON NOT NULL, 
	ranges JSON NOT NULL, 
	PRIMARY KEY (domain)
);
INSERT INTO "shopcrawl_baselines" VALUES('foto.example','{"name/found": [[5, 5]], "name/sure": [[5, 5]], "price/found": [[5, 5]], "price/sure": [[5, 5]], "gtin/found": [[3, 5]], "gtin/sure": [[3, 5]], "weight/found": [[5, 5]], "weight/sure": [[3, 5]], "weight/ruled": [[5, 5]], "size/found": [[1, 5]], "size/sure": [[1, 5]], "color/found": [[2, 5]], "color/sure": [[2, 5]], "products": [[5, 5]], "pages": [[6, 6]]}','[[[null, "price", "CZK"], [890.0, 990.0, 990.0, 2]]]');
INSERT INTO "shopcrawl_baselines" VALUES('elektro.example','{"name/found": [[2, 2]], "name/sure": [[2, 2]], "price/found": [[2, 2]], "price/sure": [[2, 2]], "gtin/found": [[2, 2]], "gtin/sure": [[2, 2]], "weight/found": [[2, 2]], "weight/sure": [[2, 2]], "weight/ruled": [[2, 2]], "color/found": [[2, 2]], "color/sure": [[2, 2]], "products": [[2, 2]], "pages": [[3, 3]]}','[]');
INSERT INTO "shopcrawl_baselines" VALUES('klub.example','{"products": [[0, 0]], "pages": [[6, 6]]}','[]');
CREATE TABLE shopcrawl_categories (
	category VARCHAR(64) NOT NULL, 
	parent VARCHAR(64), 
	name TEXT NOT NULL, 
	retired BOOLEAN NOT NULL, 
	PRIMARY KEY (category)
);
CREATE TABLE shopcrawl_decisions (
	id INTEGER NOT NULL, 
	subject VARCHAR(16) NOT NULL, 
	product_id INTEGER, 
	page_id INTEGER, 
	parameter VARCHAR(64), 
	action VARCHAR(16) NOT NULL, 
	text TEXT, 
	evidence JSON NOT NULL, 
	decided_by TEXT NOT NULL, 
	decided_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
);
INSERT INTO "shopcrawl_decisions" VALUES(1,'value',2,2,'weight','accepted','200 g','{"chosen": ["200 g", 200, null, null, "g", null, 2, "Hmotnost"], "pages": [2], "seen": [[false, "260 g", 260, null, null, "g", null, 8, "Hmotnost"], [false, "200 g", 200, null, null, "g", null, 2, "Hmotnost"]], "own": null}','správa','2026-12-29 05:10:06.610408');
INSERT INTO "shopcrawl_decisions" VALUES(2,'match',4,5,NULL,'accepted','F-4','{"page_gtin": "", "page_code": "", "page_model": ["2"], "gtin": "", "code": "", "model": ["2"]}','správa','2026-12-29 05:10:10.763518');
INSERT INTO "shopcrawl_decisions" VALUES(3,'page',NULL,5,'weight','corrected','150 g','{}','správa','2026-12-29 05:10:14.051390');
CREATE TABLE shopcrawl_edits (
	id INTEGER NOT NULL, 
	subject VARCHAR(255) NOT NULL, 
	action VARCHAR(32) NOT NULL, 
	detail TEXT NOT NULL, 
	made_by VARCHAR(64) NOT NULL, 
	made_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE shopcrawl_event_decisions (
	id INTEGER NOT NULL, 
	event_uid VARCHAR(32) NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	facts VARCHAR(32) NOT NULL, 
	doubt TEXT, 
	decided_by TEXT NOT NULL, 
	decided_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "shopcrawl_event_decisions" VALUES(1,'a15054fde7c54fd9984d0fe6fe131f82','confirmed','d2a7945fe1e124350108162a13e6e2e9',NULL,'správa','2026-12-29 05:10:18.035835');
INSERT INTO "shopcrawl_event_decisions" VALUES(2,'49ccef97155144058f522117806885cf','rejected','7e8d023c209ad36dde2b6ab309443d91',NULL,'správa','2026-12-29 05:10:21.662956');
INSERT INTO "shopcrawl_event_decisions" VALUES(3,'53889e01d1b04bd08c003a4236ef6347','confirmed','317d967f58f01d527b948c03b2bbb23f','No city is given as its place, or another town competes.','správa','2026-12-29 05:10:24.826640');
CREATE TABLE shopcrawl_event_records (
	uid VARCHAR(32) NOT NULL, 
	domain VARCHAR(255) NOT NULL, 
	url TEXT NOT NULL, 
	name TEXT NOT NULL, 
	type VARCHAR(32), 
	start_date DATE NOT NULL, 
	end_date DATE, 
	start_time TIME, 
	city TEXT, 
	venue TEXT, 
	price NUMERIC(30, 10), 
	currency VARCHAR(8), 
	text TEXT NOT NULL, 
	method VARCHAR(32) NOT NULL, 
	relevance DOUBLE NOT NULL, 
	seen_at DATETIME NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	note TEXT, 
	found_at DATETIME NOT NULL, 
	PRIMARY KEY (uid)
);
INSERT INTO "shopcrawl_event_records" VALUES('a15054fde7c54fd9984d0fe6fe131f82','klub.example','https://klub.example/1.html','Koncert Duha','concert','2027-04-14',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Duha | Kdy: 14. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:02.061834','confirmed',NULL,'2026-12-29 05:10:02.061834');
INSERT INTO "shopcrawl_event_records" VALUES('49ccef97155144058f522117806885cf','klub.example','https://klub.example/2.html','Koncert Mlha','concert','2027-04-15',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Mlha | Kdy: 15. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:01.658033','rejected',NULL,'2026-12-29 05:10:01.658033');
INSERT INTO "shopcrawl_event_records" VALUES('f01ed1a293134591b3997a6aa1b656d5','klub.example','https://klub.example/5.html','Koncert Sníh','concert','2027-04-18',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Sníh | Kdy: 18. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:02.240899','accepted',NULL,'2026-12-29 05:10:02.240899');
INSERT INTO "shopcrawl_event_records" VALUES('53889e01d1b04bd08c003a4236ef6347','klub.example','https://klub.example/3.html','Koncert Rosa','concert','2027-04-16',NULL,'19:00:00','Zlín',NULL,200,'CZK','Koncert Rosa | Kdy: 16. 4. 2027 19:00 | Vstupné: 200 Kč','page',0.65,'2026-12-29 05:10:02.080729','confirmed',NULL,'2026-12-29 05:10:02.080729');
INSERT INTO "shopcrawl_event_records" VALUES('cc0faf97abef4db1a3c93d55d067e6bd','klub.example','https://klub.example/4.html','Koncert Vlna','concert','2027-04-17',NULL,'19:00:00','Zlín',NULL,200,'CZK','Koncert Vlna | Kdy: 17. 4. 2027 19:00 | Vstupné: 200 Kč','page',0.65,'2026-12-29 05:10:02.168242','review','No city is given as its place, or another town competes.','2026-12-29 05:10:02.168242');
CREATE TABLE shopcrawl_event_sightings (
	id INTEGER NOT NULL, 
	event_uid VARCHAR(32) NOT NULL, 
	page_id INTEGER NOT NULL, 
	link VARCHAR(32), 
	own BOOLEAN NOT NULL, 
	url TEXT NOT NULL, 
	name TEXT NOT NULL, 
	type VARCHAR(32), 
	start_date DATE NOT NULL, 
	end_date DATE, 
	start_time TIME, 
	city TEXT, 
	venue TEXT, 
	price NUMERIC(30, 10), 
	currency VARCHAR(8), 
	text TEXT NOT NULL, 
	method VARCHAR(32) NOT NULL, 
	relevance DOUBLE NOT NULL, 
	seen_at DATETIME NOT NULL, 
	missed_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(event_uid) REFERENCES shopcrawl_event_records (uid), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
);
INSERT INTO "shopcrawl_event_sightings" VALUES(1,'a15054fde7c54fd9984d0fe6fe131f82',12,'b2a75b60f48e3648327dc1e583f218c9',1,'https://klub.example/1.html','Koncert Duha','concert','2027-04-14',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Duha | Kdy: 14. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:02.061834',NULL);
INSERT INTO "shopcrawl_event_sightings" VALUES(2,'49ccef97155144058f522117806885cf',11,'f733326b8dc71d5e503e6ceaeef5ca98',1,'https://klub.example/2.html','Koncert Mlha','concert','2027-04-15',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Mlha | Kdy: 15. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:01.658033',NULL);
INSERT INTO "shopcrawl_event_sightings" VALUES(3,'f01ed1a293134591b3997a6aa1b656d5',15,'58e12c7bd8113d13efd13c8bc11bbb31',1,'https://klub.example/5.html','Koncert Sníh','concert','2027-04-18',NULL,'19:00:00','Brno','Klub Kotel',200,'CZK','Koncert Sníh | Kdy: 18. 4. 2027 19:00 | Kde: Klub Kotel, Brno | Vstupné: 200 Kč','page',0.95,'2026-12-29 05:10:02.240899',NULL);
INSERT INTO "shopcrawl_event_sightings" VALUES(4,'53889e01d1b04bd08c003a4236ef6347',13,'3c88fded634b993c9819a59fae6323d8',1,'https://klub.example/3.html','Koncert Rosa','concert','2027-04-16',NULL,'19:00:00','Zlín',NULL,200,'CZK','Koncert Rosa | Kdy: 16. 4. 2027 19:00 | Vstupné: 200 Kč','page',0.65,'2026-12-29 05:10:02.080729',NULL);
INSERT INTO "shopcrawl_event_sightings" VALUES(5,'cc0faf97abef4db1a3c93d55d067e6bd',14,'a7e18f18f5243c1085cd86425ebc96e1',1,'https://klub.example/4.html','Koncert Vlna','concert','2027-04-17',NULL,'19:00:00','Zlín',NULL,200,'CZK','Koncert Vlna | Kdy: 17. 4. 2027 19:00 | Vstupné: 200 Kč','page',0.65,'2026-12-29 05:10:02.168242',NULL);
CREATE TABLE shopcrawl_fences (
	peers VARCHAR(32) NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	unit VARCHAR(64) NOT NULL, 
	low DOUBLE NOT NULL, 
	high DOUBLE NOT NULL, 
	PRIMARY KEY (peers, parameter, unit)
);
CREATE TABLE shopcrawl_files (
	digest VARCHAR(32) NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "shopcrawl_files" VALUES('eeca5575984ad3c94b2612e9bfaab94a','version: 1
parameters:
  weight: {name: Hmotnost, type: number, unit: g}
  size: {name: Rozměry, type: dimensions, unit: mm}
  color: {name: Barva, type: choice, choices: {černá: [black], bílá: [white]}}
');
INSERT INTO "shopcrawl_files" VALUES('4bdffbe4b221cd4446536b1b7999010f','version: 1
start_urls: [https://foto.example/]
mirror: pages/foto.example
rules:
  weight: {label: Hmotnost}
');
INSERT INTO "shopcrawl_files" VALUES('af27ea6fff5e577e9ffe1b8bb1d603cd','version: 1
start_urls: [https://elektro.example/]
mirror: pages/elektro.example
rules:
  weight: {label: Hmotnost}
');
INSERT INTO "shopcrawl_files" VALUES('688a546c6d0f152bd29c9dc190760d39','version: 1
start_urls: [https://klub.example/]
mirror: pages/klub.example
');
CREATE TABLE shopcrawl_frontier (
	domain VARCHAR(255) NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	scope VARCHAR(32) NOT NULL, 
	url TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	depth INTEGER NOT NULL, 
	variation BOOLEAN NOT NULL, 
	tried_at DATETIME, 
	done BOOLEAN NOT NULL, 
	PRIMARY KEY (domain, digest)
);
CREATE TABLE shopcrawl_history (
	id INTEGER NOT NULL, 
	page_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	label TEXT, 
	language TEXT, 
	read_type VARCHAR(16), 
	read_unit VARCHAR(64), 
	number NUMERIC(30, 10), 
	number2 NUMERIC(30, 10), 
	number3 NUMERIC(30, 10), 
	unit VARCHAR(64), 
	value TEXT, 
	relevance DOUBLE NOT NULL, 
	method VARCHAR(32) NOT NULL, 
	rule TEXT, 
	note TEXT, 
	alternatives JSON NOT NULL, 
	snapshot_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	found_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	presence VARCHAR(16) NOT NULL, 
	decision VARCHAR(16), 
	decided_at DATETIME, 
	reopened TEXT, 
	misfit TEXT, 
	status VARCHAR(16) NOT NULL, 
	review_note TEXT, 
	replaced_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id), 
	FOREIGN KEY(snapshot_id) REFERENCES shopcrawl_snapshots (id), 
	FOREIGN KEY(run_id) REFERENCES shopcrawl_runs (id)
);
INSERT INTO "shopcrawl_history" VALUES(1,3,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',2,1,'2026-12-29 05:09:51.101346','2026-12-29 05:09:51.101346','present',NULL,NULL,NULL,NULL,'accepted',NULL,'2026-12-29 05:09:55.362195');
INSERT INTO "shopcrawl_history" VALUES(2,3,'weight','120 g','Hmotnost','cs','number','g',120,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',2,1,'2026-12-29 05:09:51.101346','2026-12-29 05:09:51.101346','present',NULL,NULL,NULL,NULL,'accepted',NULL,'2026-12-29 05:09:55.362195');
INSERT INTO "shopcrawl_history" VALUES(3,5,'weight','150 g / 180 g','Hmotnost','cs','number','g',150,NULL,NULL,'g',NULL,0.7,'rule','label: Hmotnost','The text gives several different values.','[]',1,1,'2026-12-29 05:09:51.127979','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'review',NULL,'2026-12-29 05:10:14.031328');
CREATE TABLE shopcrawl_keys (
	digest VARCHAR(64) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	user_id INTEGER, 
	label VARCHAR(64) NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(user_id) REFERENCES shopcrawl_users (id) ON DELETE CASCADE
);
INSERT INTO "shopcrawl_keys" VALUES('fa5a2606a62d41afd4be16c1709c7bfa1c7242b55d406dc4f5bc675221cd4d53','session',1,'','2026-12-29 05:10:32.108148','2027-01-12 05:10:32.108148');
INSERT INTO "shopcrawl_keys" VALUES('ed5c0fe28d822ac2a2b2e4f1bdd4bbdcaeec285eb525bc12c8f25de37e96fabd','token',1,'eshop','2026-12-29 05:10:32.515458',NULL);
CREATE TABLE shopcrawl_leases (
	domain VARCHAR(255) NOT NULL, 
	run_id INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	pid INTEGER NOT NULL, 
	born DOUBLE NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (domain), 
	FOREIGN KEY(run_id) REFERENCES shopcrawl_runs (id)
);
CREATE TABLE shopcrawl_matches (
	product_id INTEGER NOT NULL, 
	page_id INTEGER NOT NULL, 
	method VARCHAR(16) NOT NULL, 
	doubt TEXT, 
	PRIMARY KEY (product_id, page_id), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
);
INSERT INTO "shopcrawl_matches" VALUES(2,2,'gtin',NULL);
INSERT INTO "shopcrawl_matches" VALUES(1,3,'gtin',NULL);
INSERT INTO "shopcrawl_matches" VALUES(3,4,'gtin',NULL);
INSERT INTO "shopcrawl_matches" VALUES(5,6,'name','Only the names are similar.');
INSERT INTO "shopcrawl_matches" VALUES(2,8,'gtin',NULL);
INSERT INTO "shopcrawl_matches" VALUES(1,9,'gtin',NULL);
INSERT INTO "shopcrawl_matches" VALUES(4,5,'person',NULL);
CREATE TABLE shopcrawl_page_aliases (
	digest VARCHAR(32) NOT NULL, 
	url TEXT NOT NULL, 
	page_id INTEGER NOT NULL, 
	redirect BOOLEAN NOT NULL, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
);
CREATE TABLE shopcrawl_page_keys (
	digest VARCHAR(32) NOT NULL, 
	page_id INTEGER NOT NULL, 
	PRIMARY KEY (digest, page_id), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
)
 WITHOUT ROWID

;
INSERT INTO "shopcrawl_page_keys" VALUES('81c5c2b1934dca62bcc3',2);
INSERT INTO "shopcrawl_page_keys" VALUES('e9bf596bb9ea6de27d47',2);
INSERT INTO "shopcrawl_page_keys" VALUES('7b67cb77cf0abef8f455',3);
INSERT INTO "shopcrawl_page_keys" VALUES('f700d0b693473d98a7f4',3);
INSERT INTO "shopcrawl_page_keys" VALUES('3123decdb1ac67b72c6d',4);
INSERT INTO "shopcrawl_page_keys" VALUES('7a69f6aef65728d1c106',4);
INSERT INTO "shopcrawl_page_keys" VALUES('7c009e5b5e03792f9c6e',5);
INSERT INTO "shopcrawl_page_keys" VALUES('5ccf93724d634b5f6dad',6);
INSERT INTO "shopcrawl_page_keys" VALUES('b5b9f5b3804c076c1658',6);
INSERT INTO "shopcrawl_page_keys" VALUES('81c5c2b1934dca62bcc3',8);
INSERT INTO "shopcrawl_page_keys" VALUES('b5bb021d35848353269b',8);
INSERT INTO "shopcrawl_page_keys" VALUES('6d7419252bbc980cc627',9);
INSERT INTO "shopcrawl_page_keys" VALUES('7b67cb77cf0abef8f455',9);
CREATE TABLE shopcrawl_page_states (
	page_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	seen_at DATETIME NOT NULL, 
	joined_to VARCHAR(32), 
	gone BOOLEAN NOT NULL, 
	mpn TEXT, 
	snapshot VARCHAR(8) NOT NULL, 
	stale BOOLEAN NOT NULL, 
	PRIMARY KEY (page_id), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id)
);
INSERT INTO "shopcrawl_page_states" VALUES(2,2,'2026-12-29 05:09:55.770510',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(3,2,'2026-12-29 05:09:55.362195',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(4,2,'2026-12-29 05:09:55.770510',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(5,2,'2026-12-29 05:09:55.770510',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(6,2,'2026-12-29 05:09:55.770510',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(8,3,'2026-12-29 05:09:58.634023',NULL,0,NULL,'unread',0);
INSERT INTO "shopcrawl_page_states" VALUES(9,3,'2026-12-29 05:09:58.707869',NULL,0,NULL,'unread',0);
CREATE TABLE shopcrawl_pages (
	id INTEGER NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	url TEXT NOT NULL, 
	domain VARCHAR(255) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	category VARCHAR(64), 
	language TEXT, 
	etag TEXT, 
	last_modified TEXT, 
	snapshot_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	first_seen_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	changed_at DATETIME NOT NULL, 
	checked_at DATETIME NOT NULL, 
	gone_at DATETIME, 
	sitemap_date TEXT, 
	basis VARCHAR(32), 
	identity VARCHAR(32), 
	canonical VARCHAR(32), 
	redirected_to VARCHAR(32), 
	joined_to VARCHAR(32), 
	PRIMARY KEY (id), 
	FOREIGN KEY(snapshot_id) REFERENCES shopcrawl_snapshots (id), 
	FOREIGN KEY(run_id) REFERENCES shopcrawl_runs (id)
);
INSERT INTO "shopcrawl_pages" VALUES(1,'73c85ec03e6fad82133029bd22dd5105','https://foto.example/','foto.example','other',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',5,2,'2026-12-29 05:09:50.972448','2026-12-29 05:09:55.770510','2026-12-29 05:09:50.861610','2026-12-29 05:09:55.126481',NULL,NULL,'c77ebf4aab4a821deafc361e71907878',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(2,'7f9e4ad4c747abb55ad234652a1f27c9','https://foto.example/2.html','foto.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',4,2,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','2026-12-29 05:09:51.004049','2026-12-29 05:09:55.148293',NULL,NULL,'c77ebf4aab4a821deafc361e71907878','748ecab79a659f4e7d9a0a693500fb07',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(3,'219deccf2e9454274880325300680933','https://foto.example/1.html','foto.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',7,2,'2026-12-29 05:09:51.101346','2026-12-29 05:09:55.362195','2026-12-29 05:09:55.172945','2026-12-29 05:09:55.172945',NULL,NULL,'c77ebf4aab4a821deafc361e71907878','1c940c7ac6481ae8ab6b46d80394e65b',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(4,'57c3d7b3a14986c2641a99a8c6199062','https://foto.example/3.html','foto.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',6,2,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','2026-12-29 05:09:51.105446','2026-12-29 05:09:55.449589',NULL,NULL,'c77ebf4aab4a821deafc361e71907878','45bf71b3a2276ee4aaba394dd8dcb7e8',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(5,'83fb69b0ec0032cc74cfd58d3a83e914','https://foto.example/4.html','foto.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',1,2,'2026-12-29 05:09:51.127979','2026-12-29 05:09:55.770510','2026-12-29 05:09:51.117934','2026-12-29 05:09:55.461303',NULL,NULL,'c77ebf4aab4a821deafc361e71907878','e612ab584826364204c07f83f517d8fd',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(6,'ea2d04c645bca475f4a29438727d2a5e','https://foto.example/5.html','foto.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:51 GMT',3,2,'2026-12-29 05:09:51.150267','2026-12-29 05:09:55.770510','2026-12-29 05:09:51.147439','2026-12-29 05:09:55.693404',NULL,NULL,'c77ebf4aab4a821deafc361e71907878','aa5a7a75156a4faae1b46ed10f445322',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(7,'85143beb78129bea22c2cb89484a13e6','https://elektro.example/','elektro.example','other',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:56 GMT',8,3,'2026-12-29 05:09:58.517235','2026-12-29 05:09:58.517235','2026-12-29 05:09:58.412684','2026-12-29 05:09:58.412684',NULL,NULL,'6be366a6f8651812c79dd0b939617e9c',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(8,'cbfd6ac924227f102d187b1c3fbc4b05','https://elektro.example/2.html','elektro.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:56 GMT',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','2026-12-29 05:09:58.555318','2026-12-29 05:09:58.555318',NULL,NULL,'6be366a6f8651812c79dd0b939617e9c','600fcf308cadfe6321ae1e8f0d3874b0',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(9,'11b40691eec05b197939ea75f2a39e77','https://elektro.example/1.html','elektro.example','product',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:56 GMT',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','2026-12-29 05:09:58.700619','2026-12-29 05:09:58.700619',NULL,NULL,'6be366a6f8651812c79dd0b939617e9c','591177100a93e54842d04bea86960f55',NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(10,'dcf8cfd612dff92ef9f9b8a8947ab64c','https://klub.example/','klub.example','other',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',5,4,'2026-12-29 05:10:01.557709','2026-12-29 05:10:01.557709','2026-12-29 05:10:01.481138','2026-12-29 05:10:01.481138',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(11,'f733326b8dc71d5e503e6ceaeef5ca98','https://klub.example/2.html','klub.example','event',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',14,4,'2026-12-29 05:10:01.658033','2026-12-29 05:10:01.658033','2026-12-29 05:10:01.575409','2026-12-29 05:10:01.575409',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(12,'b2a75b60f48e3648327dc1e583f218c9','https://klub.example/1.html','klub.example','event',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',13,4,'2026-12-29 05:10:02.061834','2026-12-29 05:10:02.061834','2026-12-29 05:10:02.058154','2026-12-29 05:10:02.058154',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(13,'3c88fded634b993c9819a59fae6323d8','https://klub.example/3.html','klub.example','event',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',12,4,'2026-12-29 05:10:02.080729','2026-12-29 05:10:02.080729','2026-12-29 05:10:02.076330','2026-12-29 05:10:02.076330',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(14,'a7e18f18f5243c1085cd86425ebc96e1','https://klub.example/4.html','klub.example','event',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',11,4,'2026-12-29 05:10:02.168242','2026-12-29 05:10:02.168242','2026-12-29 05:10:02.161614','2026-12-29 05:10:02.161614',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
INSERT INTO "shopcrawl_pages" VALUES(15,'58e12c7bd8113d13efd13c8bc11bbb31','https://klub.example/5.html','klub.example','event',NULL,'cs',NULL,'Tue, 29 Dec 2026 05:09:59 GMT',15,4,'2026-12-29 05:10:02.240899','2026-12-29 05:10:02.240899','2026-12-29 05:10:02.238419','2026-12-29 05:10:02.238419',NULL,NULL,'9e816cc103b9c1765ca308c4ce07a680',NULL,NULL,NULL,NULL);
CREATE TABLE shopcrawl_parameters (
	category VARCHAR(64) NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	name TEXT NOT NULL, 
	type VARCHAR(16) NOT NULL, 
	unit VARCHAR(64), 
	choices JSON NOT NULL, 
	retired BOOLEAN NOT NULL, 
	PRIMARY KEY (category, parameter)
);
INSERT INTO "shopcrawl_parameters" VALUES('','name','name','text',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','price','price','price',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','availability','availability','availability',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','sku','sku','text',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','gtin','gtin','gtin',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','brand','brand','text',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','description','description','text',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','image','image','text',NULL,'[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','weight','Hmotnost','number','g','[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','size','Rozměry','dimensions','mm','[]',0);
INSERT INTO "shopcrawl_parameters" VALUES('','color','Barva','choice',NULL,'[["\u010dern\u00e1", ["black"]], ["b\u00edl\u00e1", ["white"]]]',0);
CREATE TABLE shopcrawl_product_doubts (
	product_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	note TEXT NOT NULL, 
	options JSON NOT NULL, 
	number NUMERIC(30, 10), 
	unit VARCHAR(64), 
	PRIMARY KEY (product_id, parameter), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id)
);
INSERT INTO "shopcrawl_product_doubts" VALUES(3,'weight','replacement','The shop has another value.','[{"claim": ["312 g", 312, null, null, "g", null, 4, "Hmotnost"], "urls": ["https://foto.example/3.html"]}]',NULL,NULL);
INSERT INTO "shopcrawl_product_doubts" VALUES(1,'color','conflict','The pages disagree.','[{"claim": ["b\u00edl\u00e1", null, null, null, null, "b\u00edl\u00e1", 9, "Barva"], "urls": ["https://elektro.example/1.html"]}, {"claim": ["\u010dern\u00e1", null, null, null, null, "\u010dern\u00e1", 3, "Barva"], "urls": ["https://foto.example/1.html"]}]',NULL,NULL);
CREATE TABLE shopcrawl_product_history (
	id INTEGER NOT NULL, 
	product_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	number NUMERIC(30, 10), 
	number2 NUMERIC(30, 10), 
	number3 NUMERIC(30, 10), 
	unit VARCHAR(64), 
	value TEXT, 
	page_id INTEGER, 
	origin VARCHAR(16) NOT NULL, 
	settled_at DATETIME NOT NULL, 
	replaced_at DATETIME NOT NULL, 
	cause TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id)
);
INSERT INTO "shopcrawl_product_history" VALUES(1,1,'weight','120 g',120,NULL,NULL,'g',NULL,3,'single','2026-12-29 05:09:51.417601','2026-12-29 05:09:55.962280',NULL);
INSERT INTO "shopcrawl_product_history" VALUES(2,1,'color','černá',NULL,NULL,NULL,NULL,'černá',3,'single','2026-12-29 05:09:51.417601','2026-12-29 05:09:58.893723','The pages disagree.');
INSERT INTO "shopcrawl_product_history" VALUES(3,2,'weight','200 g',200,NULL,NULL,'g',NULL,2,'single','2026-12-29 05:09:51.417601','2026-12-29 05:09:58.893723','The pages disagree.');
CREATE TABLE shopcrawl_product_keys (
	digest VARCHAR(32) NOT NULL, 
	product_id INTEGER NOT NULL, 
	PRIMARY KEY (digest, product_id), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id)
)
 WITHOUT ROWID

;
INSERT INTO "shopcrawl_product_keys" VALUES('0bd05957ca3953546c3e',1);
INSERT INTO "shopcrawl_product_keys" VALUES('7b67cb77cf0abef8f455',1);
INSERT INTO "shopcrawl_product_keys" VALUES('81c5c2b1934dca62bcc3',2);
INSERT INTO "shopcrawl_product_keys" VALUES('f38c4bbb1ad78d4bb9a1',2);
INSERT INTO "shopcrawl_product_keys" VALUES('35eb8244194d5c952f2c',3);
INSERT INTO "shopcrawl_product_keys" VALUES('7a69f6aef65728d1c106',3);
INSERT INTO "shopcrawl_product_keys" VALUES('3789354cb45bc1e4e149',4);
INSERT INTO "shopcrawl_product_keys" VALUES('5ccf93724d634b5f6dad',5);
CREATE TABLE shopcrawl_product_values (
	product_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	number NUMERIC(30, 10), 
	number2 NUMERIC(30, 10), 
	number3 NUMERIC(30, 10), 
	unit VARCHAR(64), 
	value TEXT, 
	page_id INTEGER, 
	origin VARCHAR(16) NOT NULL, 
	settled_at DATETIME NOT NULL, 
	PRIMARY KEY (product_id, parameter), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id)
)
 WITHOUT ROWID

;
INSERT INTO "shopcrawl_product_values" VALUES(1,'gtin','8590000001173',NULL,NULL,NULL,NULL,'8590000001173',NULL,'shop','2026-12-29 05:09:46.150266');
INSERT INTO "shopcrawl_product_values" VALUES(1,'weight','125 g',125,NULL,NULL,'g',NULL,9,'agreement','2026-12-29 05:09:55.962280');
INSERT INTO "shopcrawl_product_values" VALUES(2,'color','černá',NULL,NULL,NULL,NULL,'černá',8,'agreement','2026-12-29 05:09:51.417601');
INSERT INTO "shopcrawl_product_values" VALUES(2,'gtin','8590000002170',NULL,NULL,NULL,NULL,'8590000002170',NULL,'shop','2026-12-29 05:09:46.150266');
INSERT INTO "shopcrawl_product_values" VALUES(2,'weight','200 g',200,NULL,NULL,'g',NULL,2,'person','2026-12-29 05:10:06.638167');
INSERT INTO "shopcrawl_product_values" VALUES(3,'gtin','8590000003177',NULL,NULL,NULL,NULL,'8590000003177',NULL,'shop','2026-12-29 05:09:46.150266');
INSERT INTO "shopcrawl_product_values" VALUES(3,'size','10 × 6 × 3 cm',100,60,30,'mm',NULL,4,'single','2026-12-29 05:09:51.417601');
INSERT INTO "shopcrawl_product_values" VALUES(3,'weight','900 g',900,NULL,NULL,'g',NULL,NULL,'shop','2026-12-29 05:09:46.150266');
INSERT INTO "shopcrawl_product_values" VALUES(4,'weight','150 g',150,NULL,NULL,'g',NULL,5,'single','2026-12-29 05:10:14.123592');
CREATE TABLE shopcrawl_products (
	id INTEGER NOT NULL, 
	code VARCHAR(255) NOT NULL, 
	name TEXT, 
	gtin TEXT, 
	brand TEXT, 
	mpn TEXT, 
	shop_category TEXT, 
	urls JSON NOT NULL, 
	attributes JSON NOT NULL, 
	fields JSON NOT NULL, 
	category VARCHAR(64), 
	peers VARCHAR(32), 
	stale BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "shopcrawl_products" VALUES(1,'F-1','Zorvex Mini 10','8590000001173',NULL,NULL,NULL,'[]','[{"name": "Z\u00e1ruka", "values": ["2 roky"]}]','{}',NULL,'unsorted',0);
INSERT INTO "shopcrawl_products" VALUES(2,'F-2','Zorvex Mini 20','8590000002170',NULL,NULL,NULL,'[]','[{"name": "Z\u00e1ruka", "values": ["2 roky"]}]','{}',NULL,'unsorted',0);
INSERT INTO "shopcrawl_products" VALUES(3,'F-3','Zorvex Cesta 30','8590000003177',NULL,NULL,NULL,'[]','[{"name": "Hmotnost", "values": ["900 g"]}, {"name": "Z\u00e1ruka", "values": ["3 roky"]}]','{}',NULL,'unsorted',0);
INSERT INTO "shopcrawl_products" VALUES(4,'F-4','Clonika Vlna W2',NULL,NULL,NULL,NULL,'[]','[]','{}',NULL,'unsorted',0);
INSERT INTO "shopcrawl_products" VALUES(5,'F-5','Clonika Vlna W7',NULL,NULL,NULL,NULL,'[]','[]','{}',NULL,'unsorted',0);
CREATE TABLE shopcrawl_pushed_cells (
	product_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	target VARCHAR(32) NOT NULL, 
	place TEXT NOT NULL, 
	pushed TEXT, 
	imported TEXT, 
	holds TEXT, 
	wanted TEXT, 
	verdict VARCHAR(16), 
	PRIMARY KEY (product_id, parameter, target), 
	FOREIGN KEY(product_id) REFERENCES shopcrawl_products (id)
);
INSERT INTO "shopcrawl_pushed_cells" VALUES(1,'weight','ae86611c9ca705cf965cb8523a09fe0b','goods.grams','125 g',NULL,NULL,NULL,NULL);
CREATE TABLE shopcrawl_runs (
	id INTEGER NOT NULL, 
	domain VARCHAR(255) NOT NULL, 
	version VARCHAR(64) NOT NULL, 
	site_file VARCHAR(32) NOT NULL, 
	catalog_file VARCHAR(32) NOT NULL, 
	status VARCHAR(32) NOT NULL, 
	summary JSON, 
	started_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(site_file) REFERENCES shopcrawl_files (digest), 
	FOREIGN KEY(catalog_file) REFERENCES shopcrawl_files (digest)
);
INSERT INTO "shopcrawl_runs" VALUES(1,'foto.example','0.1.0','4bdffbe4b221cd4446536b1b7999010f','eeca5575984ad3c94b2612e9bfaab94a','finished','{"pages": {"other": 1, "product": 5}, "unchanged": 0, "gone": 0, "events": 0, "resumed": 0, "partial": false, "complete": true, "reextracted": false, "stale_sitemap": false, "fill": {"name": {"products": 5, "accepted": 5, "review": 0}, "price": {"products": 5, "accepted": 5, "review": 0}, "gtin": {"products": 5, "accepted": 3, "review": 0}, "weight": {"products": 5, "accepted": 3, "review": 2}, "size": {"products": 5, "accepted": 1, "review": 0}, "color": {"products": 5, "accepted": 2, "review": 0}}, "errors": [], "skipped": {}, "reason": "finished", "retry_after": null, "failure": null}','2026-12-29 05:09:50.759203','2026-12-29 05:09:51.456816');
INSERT INTO "shopcrawl_runs" VALUES(2,'foto.example','0.1.0','4bdffbe4b221cd4446536b1b7999010f','eeca5575984ad3c94b2612e9bfaab94a','finished','{"pages": {"product": 5, "other": 1}, "unchanged": 5, "gone": 0, "events": 0, "resumed": 0, "partial": false, "complete": true, "reextracted": false, "stale_sitemap": false, "fill": {"name": {"products": 5, "accepted": 5, "review": 0}, "price": {"products": 5, "accepted": 5, "review": 0}, "gtin": {"products": 5, "accepted": 3, "review": 0}, "weight": {"products": 5, "accepted": 3, "review": 2}, "size": {"products": 5, "accepted": 1, "review": 0}, "color": {"products": 5, "accepted": 2, "review": 0}}, "errors": [], "skipped": {}, "reason": "finished", "retry_after": null, "failure": null}','2026-12-29 05:09:55.018471','2026-12-29 05:09:56.003106');
INSERT INTO "shopcrawl_runs" VALUES(3,'elektro.example','0.1.0','af27ea6fff5e577e9ffe1b8bb1d603cd','eeca5575984ad3c94b2612e9bfaab94a','finished','{"pages": {"other": 1, "product": 2}, "unchanged": 0, "gone": 0, "events": 0, "resumed": 0, "partial": false, "complete": true, "reextracted": false, "stale_sitemap": false, "fill": {"name": {"products": 2, "accepted": 2, "review": 0}, "price": {"products": 2, "accepted": 2, "review": 0}, "gtin": {"products": 2, "accepted": 2, "review": 0}, "weight": {"products": 2, "accepted": 2, "review": 0}, "color": {"products": 2, "accepted": 2, "review": 0}}, "errors": [], "skipped": {}, "reason": "finished", "retry_after": null, "failure": null}','2026-12-29 05:09:58.337353','2026-12-29 05:09:58.919262');
INSERT INTO "shopcrawl_runs" VALUES(4,'klub.example','0.1.0','688a546c6d0f152bd29c9dc190760d39','eeca5575984ad3c94b2612e9bfaab94a','finished','{"pages": {"other": 1, "event": 5}, "unchanged": 0, "gone": 0, "events": 5, "resumed": 0, "partial": false, "complete": true, "reextracted": false, "stale_sitemap": false, "fill": {}, "errors": [], "skipped": {}, "reason": "finished", "retry_after": null, "failure": null}','2026-12-29 05:10:01.430073','2026-12-29 05:10:02.393411');
CREATE TABLE shopcrawl_snapshots (
	id INTEGER NOT NULL, 
	digest VARCHAR(32) NOT NULL, 
	body BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "shopcrawl_snapshots" VALUES(1,'49f4ae5c62ea7843b78258efbd532e79',X'28B52FFD20B68D04007209212490B5E9CFC79D555FA5DE3219B2BB51A025BF7F8339A0C514EF250816946D43B775770C014D22C9CA239B440A6B19D747F80E21C4BAEB4AD76DCDF0F5D0E911180828804FC2C33EF84F8C0210241251946DCC91A225466E9691EE72CBE9A18445F26B45F2E33CD8866D7DE7BA2A19343EA9E52D4AEC58F21BA4AB22534BF3B8B3A13B0D031004BEACB877AEC31E');
INSERT INTO "shopcrawl_snapshots" VALUES(2,'8f4c1c985dee652d238a4121a32e4947',X'28B52FFD20E0750500224B272870699A03FCBF8BEBBFFF1EE67712D9DE6EBAFCB8BDEE40AFF01952091918ADB0EAAD6E6CFEFF3003020429EDEEEE2E034A376786028407044AE6887473560DA90C14BA01A99BF367848F4E42B773CB73B39750E7849F0504E41111171A0F1AC6FF49B023A2A0BB2CCD96930C664EF59632B8534B8D13DEA40EBA057D600D191B9ABDBB732305C0E10F62CEA6546DA93A73B8D15C885140F5F4396F1C051004962C3079BEACF4749DD81E');
INSERT INTO "shopcrawl_snapshots" VALUES(3,'d6182b00dfbe0086bbc89b431770ea01',X'28B52FFD20B685040072C9202390B5E9CFC79DD88AAD4E3219B2BB51A025BF7F8339A0C514EF258806F836745B77C7104D22CACA239B4492B58AEB237C879061DD75A5EBB666F87AE8F400043406E093B0B00FFE13A30C8143228AB28D3952B4C4C8CD32D25D6E393D344924BF46243FCE834DD8D677AEAB0682C527B5BC45891D4B7E837455646A691E773674A701031004BEACB877AEC31E');
INSERT INTO "shopcrawl_snapshots" VALUES(4,'8b89dcb2634c5d643257430aef3eec6b',X'28B52FFD20E0750500224B272880A7CD01C380EC868C31028ADF49E677EDBF4D8FDB5B0E0DD119061E4272B170A3B56E4538030C042B9028BBBBBB4CC0D2CF5961C0A0E18092311EFD9CD5422A0284EE2AFD9C3F237C840EBA9D5B9E9B3D479D118E120E8EC6434C682C6818FFC861C6034197619A2D2715CD9CEA2D5570272D698CF02AEAA04BD006B69071A1D9BB3B775A00181EA5E66C4AD596AA33883BCD951A04544F1FF4C601051004962C3079BEACF4749DD81E');
INSERT INTO "shopcrawl_snapshots" VALUES(5,'bc4778ab99fda528d9df001d05ae4f0d',X'28B52FFD20AD9D020044043C68746D6C206C616E673D226373223E3C6D65746120636861727365743D227574662D38223E3C6120687265663D222F312E68746D6C223E6F646B617A3C2F613233343505000011601FB019B002783CCD');
INSERT INTO "shopcrawl_snapshots" VALUES(6,'9b3d30c67809833fce95353e73054406',X'28B52FFD20EDDD0500A28B292A70699A03F6BF4B7BAE59754215A893C86EEFD3EFE3DAAE71A86C48E8936560DA0C6523A2FDECFEFF3B030C86627677779B80463FCE0903069029A39448059412E9AA07295181105101A2008AE9C7F9333E8FF0A0DDB9E5B9DB73ACF3C29084229AA888128D05FDC41F7270440541B769BAB1889C3873AEC774C2AD9C72BCF032BA3E1B813AB4061917BABD47CE9D1A0B8643C9799B7239A6EB0D72A7C9920379D6D307EF38060046510521822721BE99699FDEB90E730F');
INSERT INTO "shopcrawl_snapshots" VALUES(7,'a4d92204c5ef2461ef4d4fd12c4e97fe',X'28B52FFD20E0750500224B27288037CD01002B033107B086FE9D34B6B7DB2D3DDA5E1D04109D61E021482E3EFC06DA5A2961137410010229EDEEEE2A124B376785018388044A06997473560FA908189A0048DD9C3F237C740EBA9D5B9E9BBD853A2BFC341C249187D8D058D030FECF822113045DC5D26C39E960E6546FA9833BB5D458E14DEAA04BD006F69071A1D9BB3B375A100C7F107336A56A4BD599C38DE6420C03AAA7CF79E3051004962C3079BEACF4749DD81E');
INSERT INTO "shopcrawl_snapshots" VALUES(8,'82befe1dcd2249ceb32eef6966070bf0',X'28B52FFD205C5D020014043C68746D6C206C616E673D226373223E3C6D65746120636861727365743D227574662D38223E3C6120687265663D222F312E68746D6C223E6F646B617A3C2F613202000009E0C63403');
INSERT INTO "shopcrawl_snapshots" VALUES(9,'275d882bef2b51b5e9a1d2d9af7b2786',X'28B52FFD20E0750500224B272870B7CD01039C200250A8A8FF3B8970C99E765FD7763D901F40AB5095C860BA23D1D6FAC6A6AA3A332BA02CBBBBBB0D00D3CF5961C0E00181923922FD9C55432A02856EC0D2CFF933C247E8A0DBB9E5B9D94BA873C2D1C201F278880B8D050DE31F25D81141D06D9A66CB498633A77A4B19DC4A531A27BC8B3AE812B48135645C68F6EECE9D1804C3A3E49C4DA9DA52750671A7B992A380EAE983DE38051004962C3079BEACF4749DD81E');
INSERT INTO "shopcrawl_snapshots" VALUES(10,'fa2f9bf2ccf5be2acf3400bbb8aadba1',X'28B52FFD20DF750500124B272870699A03533D6AA85A0084C27612D9DE6EBAFCB86D37815EE133A4123230A57F8888DDD854556706020329EDEEEE268A4533E7058203C8F322CFD2CC593DA42A60A822203573FE8CF0B141E8766E796EF616754EB0D3883C9088D8D068D030FECEC20F1009BA49D26C39E950E6546FA9833BB5D438C19BD441A7A00EEC212343B377776EB40068B88394B329555BAACE1A6E34175218503D7DCD1B070510044A2A98105FA67BBA4E6C0F');
INSERT INTO "shopcrawl_snapshots" VALUES(11,'5bfe410cb82015432faa8cb092c2a7a2',X'28B52FFD20A58D04000289212670C5CD01F92F6A7DFF8B57C7129834DDDE7E053F96FD24EE88EE498185C4EB258C9194FE87178ECB796BCA99C8A5B56AFBBCCA14E0CEC3615BC825BDF1459C53B5B76E64DD47C06478955B630AEE8BD2942783278B3BC3889C57F939E9240B18D2F9BCA908D1C97971B6A2F9314200D1156B3A5A0A4AE8B0A3C48F598835090AE7A7D4920302003BFBD81B2614');
INSERT INTO "shopcrawl_snapshots" VALUES(12,'856130ce5a85320746230899d03d001c',X'28B52FFD20A58504000249212580C56D3E9702B38C01C6B135944844B6FF208FDB0DADAC5AA0533A61F1BCBB08BA1766830692CA61C61C33953BEBF456E1B527C0950B7E6F2955C4117E4049AB65EA42D49D045084D7668C39342E38E67819F04268CC4020C76B7B8B2DB6A09FA5097E093E933A0EE53BBE7D19028C9F56F3D04A2F3EFC1E46EDCB3EAB69CC2759461F3B02003BFBD81B2614');
INSERT INTO "shopcrawl_snapshots" VALUES(13,'09c0b020c7f8d4c26efddfa819211ba0',X'28B52FFD209B2D040012081E2470C5CD014C3FABAA56D512481A58EFD0200A812D17A31973C9828D6CB7DCB03904A0EABC900077A5D85B04403EB3A3C43EEA48E8F040E476DC1533BA3756AA19D6094CB127CA1365BD3D166E1FDD0517D4813E38116F8819E9B8E5D88ED64D0501A3675A9A23E841E6AFB9D14D119396867CF1B169A801031004B0E0B68FBD010A');
INSERT INTO "shopcrawl_snapshots" VALUES(14,'9a34052e23342bfde648e7a4c8c8d4d1',X'28B52FFD209B2D040012081E2480C5E93519A23813BA8EA487F43602FB21DF1A20ACD20552FAE21131D94587DE0BB341039200F7B596B7094084A696160AE513A3C403BCFDB83326766FBB5643B01B96B55C215C29B0B748C32994CA208339C80759F18EB6898FD3E58674AA3A081C3D29A6578A1E6CFE7A9D5425358A79C4C767A76106031004B0E0B68FBD010A');
INSERT INTO "shopcrawl_snapshots" VALUES(15,'fe7ee5a73f0e43c904aa567cb0515c94',X'28B52FFD209D3D040022881E2570C5CD01F93FB5FE7FFDCFA1A581F50E0DA210D87221D29F952CD8E071CB0D9B4300AACE0B9080F7B5DA5D649A8FD451621F7526747840723BEF0A49BE3B5ECB19D80B6DB52784270ABB7B2CDE3EBA2CB2A8038D00D344BC2166A6F396653B5A572902464B6A698E201899C3E64657458C5A1A13CACBA6A306030000C1F14483719850');
CREATE TABLE shopcrawl_sources (
	domain VARCHAR(255) NOT NULL, 
	digest VARCHAR(32), 
	is_primary BOOLEAN NOT NULL, 
	run_id INTEGER, 
	PRIMARY KEY (domain)
);
INSERT INTO "shopcrawl_sources" VALUES('','c1a54f9cdcfa82ed745547ebdf163aa7',0,NULL);
INSERT INTO "shopcrawl_sources" VALUES('foto.example','4bdffbe4b221cd4446536b1b7999010f',0,2);
INSERT INTO "shopcrawl_sources" VALUES('elektro.example','af27ea6fff5e577e9ffe1b8bb1d603cd',0,3);
INSERT INTO "shopcrawl_sources" VALUES('klub.example','688a546c6d0f152bd29c9dc190760d39',0,4);
CREATE TABLE shopcrawl_stale_peers (
	peers VARCHAR(32) NOT NULL, 
	PRIMARY KEY (peers)
);
CREATE TABLE shopcrawl_users (
	id INTEGER NOT NULL, 
	name VARCHAR(64) NOT NULL, 
	folded VARCHAR(255) NOT NULL, 
	role VARCHAR(16) NOT NULL, 
	password_hash VARCHAR(255), 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded)
);
INSERT INTO "shopcrawl_users" VALUES(1,'správa','správa','manager','$argon2id$v=19$m=65536,t=3,p=4$LVi3uY8mL1YTkMaPswMptA$Wum9GQfxWJcrJKdaNr373mtjKMIHb6/xcWqZTvjxYJ8','2026-12-29 05:10:32.103070');
CREATE TABLE shopcrawl_values (
	page_id INTEGER NOT NULL, 
	parameter VARCHAR(64) NOT NULL, 
	text TEXT NOT NULL, 
	label TEXT, 
	language TEXT, 
	read_type VARCHAR(16), 
	read_unit VARCHAR(64), 
	number NUMERIC(30, 10), 
	number2 NUMERIC(30, 10), 
	number3 NUMERIC(30, 10), 
	unit VARCHAR(64), 
	value TEXT, 
	relevance DOUBLE NOT NULL, 
	method VARCHAR(32) NOT NULL, 
	rule TEXT, 
	note TEXT, 
	alternatives JSON NOT NULL, 
	snapshot_id INTEGER NOT NULL, 
	run_id INTEGER NOT NULL, 
	found_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	presence VARCHAR(16) NOT NULL, 
	decision VARCHAR(16), 
	decided_at DATETIME, 
	reopened TEXT, 
	misfit TEXT, 
	status VARCHAR(16) NOT NULL, 
	review_note TEXT, 
	PRIMARY KEY (page_id, parameter), 
	FOREIGN KEY(page_id) REFERENCES shopcrawl_pages (id), 
	FOREIGN KEY(snapshot_id) REFERENCES shopcrawl_snapshots (id), 
	FOREIGN KEY(run_id) REFERENCES shopcrawl_runs (id)
);
INSERT INTO "shopcrawl_values" VALUES(2,'name','Zorvex Mini 20',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Zorvex Mini 20',0.95,'page',NULL,NULL,'[]',4,1,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(2,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',4,1,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(2,'gtin','8590000002170','EAN','cs','gtin',NULL,NULL,NULL,NULL,NULL,'8590000002170',0.97,'page',NULL,NULL,'[]',4,1,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(2,'weight','200 g','Hmotnost','cs','number','g',200,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',4,1,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(2,'color','černá','Barva','cs','choice',NULL,NULL,NULL,NULL,NULL,'černá',0.95,'label',NULL,NULL,'[]',4,1,'2026-12-29 05:09:51.060084','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(3,'name','Zorvex Mini 10',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Zorvex Mini 10',0.95,'page',NULL,NULL,'[]',2,1,'2026-12-29 05:09:51.101346','2026-12-29 05:09:55.362195','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(3,'price','890 Kč',NULL,'cs','price','CZK',890,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',7,2,'2026-12-29 05:09:55.362195','2026-12-29 05:09:55.362195','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(3,'gtin','8590000001173','EAN','cs','gtin',NULL,NULL,NULL,NULL,NULL,'8590000001173',0.97,'page',NULL,NULL,'[]',2,1,'2026-12-29 05:09:51.101346','2026-12-29 05:09:55.362195','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(3,'weight','125 g','Hmotnost','cs','number','g',125,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',7,2,'2026-12-29 05:09:55.362195','2026-12-29 05:09:55.362195','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(3,'color','černá','Barva','cs','choice',NULL,NULL,NULL,NULL,NULL,'černá',0.95,'label',NULL,NULL,'[]',2,1,'2026-12-29 05:09:51.101346','2026-12-29 05:09:55.362195','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(4,'name','Zorvex Cesta 30',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Zorvex Cesta 30',0.95,'page',NULL,NULL,'[]',6,1,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(4,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',6,1,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(4,'gtin','8590000003177','EAN','cs','gtin',NULL,NULL,NULL,NULL,NULL,'8590000003177',0.97,'page',NULL,NULL,'[]',6,1,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(4,'weight','312 g','Hmotnost','cs','number','g',312,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',6,1,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(4,'size','10 × 6 × 3 cm','Rozměry','cs','dimensions','mm',100,60,30,'mm',NULL,0.95,'label',NULL,NULL,'[]',6,1,'2026-12-29 05:09:51.108123','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(5,'name','Clonika Vlna W2',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Clonika Vlna W2',0.95,'page',NULL,NULL,'[]',1,1,'2026-12-29 05:09:51.127979','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(5,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',1,1,'2026-12-29 05:09:51.127979','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(5,'weight','150 g / 180 g','Hmotnost','cs','corrected','g',150,NULL,NULL,'g',NULL,0.7,'rule','label: Hmotnost','The text gives several different values.','[]',1,1,'2026-12-29 05:10:14.031328','2026-12-29 05:09:55.770510','present','confirmed','2026-12-29 05:10:14.031328',NULL,NULL,'confirmed',NULL);
INSERT INTO "shopcrawl_values" VALUES(6,'name','Clonika Vlna W7',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Clonika Vlna W7',0.95,'page',NULL,NULL,'[]',3,1,'2026-12-29 05:09:51.150267','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(6,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',3,1,'2026-12-29 05:09:51.150267','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(6,'weight','170 g / 190 g','Hmotnost','cs','number','g',170,NULL,NULL,'g',NULL,0.7,'rule','label: Hmotnost','The text gives several different values.','[]',3,1,'2026-12-29 05:09:51.150267','2026-12-29 05:09:55.770510','present',NULL,NULL,NULL,NULL,'review',NULL);
INSERT INTO "shopcrawl_values" VALUES(8,'name','Zorvex Mini 20',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Zorvex Mini 20',0.95,'page',NULL,NULL,'[]',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(8,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(8,'gtin','8590000002170','EAN','cs','gtin',NULL,NULL,NULL,NULL,NULL,'8590000002170',0.97,'page',NULL,NULL,'[]',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(8,'weight','260 g','Hmotnost','cs','number','g',260,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(8,'color','černá','Barva','cs','choice',NULL,NULL,NULL,NULL,NULL,'černá',0.95,'label',NULL,NULL,'[]',9,3,'2026-12-29 05:09:58.634023','2026-12-29 05:09:58.634023','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(9,'name','Zorvex Mini 10',NULL,'cs','text',NULL,NULL,NULL,NULL,NULL,'Zorvex Mini 10',0.95,'page',NULL,NULL,'[]',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(9,'price','990 Kč',NULL,'cs','price','CZK',990,NULL,NULL,'CZK',NULL,0.93,'page',NULL,NULL,'[]',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(9,'gtin','8590000001173','EAN','cs','gtin',NULL,NULL,NULL,NULL,NULL,'8590000001173',0.97,'page',NULL,NULL,'[]',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(9,'weight','125 g','Hmotnost','cs','number','g',125,NULL,NULL,'g',NULL,1.0,'rule','label: Hmotnost',NULL,'[]',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','present',NULL,NULL,NULL,NULL,'accepted',NULL);
INSERT INTO "shopcrawl_values" VALUES(9,'color','bílá','Barva','cs','choice',NULL,NULL,NULL,NULL,NULL,'bílá',0.95,'label',NULL,NULL,'[]',10,3,'2026-12-29 05:09:58.707869','2026-12-29 05:09:58.707869','present',NULL,NULL,NULL,NULL,'accepted',NULL);
CREATE TABLE shopcrawl_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT shopcrawl_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "shopcrawl_version" VALUES('0007');
CREATE UNIQUE INDEX ix_shopcrawl_snapshots_digest ON shopcrawl_snapshots (digest);
CREATE INDEX ix_shopcrawl_runs_domain ON shopcrawl_runs (domain);
CREATE INDEX ix_shopcrawl_runs_catalog_file ON shopcrawl_runs (catalog_file);
CREATE INDEX ix_shopcrawl_runs_site_file ON shopcrawl_runs (site_file);
CREATE INDEX ix_shopcrawl_pages_snapshot_id ON shopcrawl_pages (snapshot_id);
CREATE INDEX ix_shopcrawl_pages_url ON shopcrawl_pages (url);
CREATE UNIQUE INDEX ix_shopcrawl_pages_digest ON shopcrawl_pages (digest);
CREATE INDEX ix_shopcrawl_pages_domain ON shopcrawl_pages (domain, id);
CREATE INDEX ix_shopcrawl_pages_category ON shopcrawl_pages (category);
CREATE INDEX ix_shopcrawl_pages_run_id ON shopcrawl_pages (run_id);
CREATE INDEX ix_shopcrawl_pages_identity ON shopcrawl_pages (identity);
CREATE INDEX ix_shopcrawl_history_snapshot_id ON shopcrawl_history (snapshot_id);
CREATE INDEX ix_shopcrawl_history_value ON shopcrawl_history (page_id, parameter);
CREATE INDEX ix_shopcrawl_history_run_id ON shopcrawl_history (run_id);
CREATE INDEX ix_shopcrawl_values_snapshot_id ON shopcrawl_values (snapshot_id);
CREATE INDEX ix_shopcrawl_values_run_id ON shopcrawl_values (run_id);
CREATE INDEX ix_shopcrawl_values_number ON shopcrawl_values (parameter, number);
CREATE VIEW parameter_values AS
SELECT p.domain, p.url, p.category, v.parameter, v.text, v.number, v.number2, v.number3, v.unit, v.value,
    CASE WHEN v.status = 'review' AND v.relevance >= 0.9 THEN 0.7 ELSE v.relevance END AS relevance,
    v.status, v.method,
    CASE WHEN p.gone_at IS NULL THEN COALESCE(v.review_note, v.note) ELSE 'The product has gone.' END AS note, v.seen_at
FROM shopcrawl_values v JOIN shopcrawl_pages p ON p.id = v.page_id
WHERE p.joined_to IS NULL AND v.status IN ('accepted', 'review', 'confirmed');
CREATE INDEX ix_shopcrawl_event_records_domain ON shopcrawl_event_records (domain);
CREATE INDEX ix_shopcrawl_event_records_start_date ON shopcrawl_event_records (start_date);
CREATE INDEX ix_shopcrawl_event_sightings_event_uid ON shopcrawl_event_sightings (event_uid);
CREATE INDEX ix_shopcrawl_event_sightings_start_date ON shopcrawl_event_sightings (start_date);
CREATE INDEX ix_shopcrawl_event_sightings_link ON shopcrawl_event_sightings (link);
CREATE INDEX ix_shopcrawl_event_sightings_page_id ON shopcrawl_event_sightings (page_id);
CREATE INDEX ix_shopcrawl_leases_run_id ON shopcrawl_leases (run_id);
CREATE UNIQUE INDEX ix_shopcrawl_products_code ON shopcrawl_products (code);
CREATE INDEX ix_shopcrawl_products_stale ON shopcrawl_products (stale, id);
CREATE INDEX ix_shopcrawl_products_category ON shopcrawl_products (category);
CREATE INDEX ix_shopcrawl_products_peers ON shopcrawl_products (peers);
CREATE INDEX ix_shopcrawl_decisions_product_id ON shopcrawl_decisions (product_id);
CREATE INDEX ix_shopcrawl_decisions_page_id ON shopcrawl_decisions (page_id);
CREATE INDEX ix_shopcrawl_matches_page_id ON shopcrawl_matches (page_id);
CREATE INDEX ix_shopcrawl_page_aliases_page_id ON shopcrawl_page_aliases (page_id);
CREATE INDEX ix_shopcrawl_page_keys_page_id ON shopcrawl_page_keys (page_id);
CREATE INDEX ix_shopcrawl_page_states_snapshot ON shopcrawl_page_states (snapshot);
CREATE INDEX ix_shopcrawl_page_states_stale ON shopcrawl_page_states (stale, page_id);
CREATE INDEX ix_shopcrawl_product_history_product_id ON shopcrawl_product_history (product_id);
CREATE INDEX ix_shopcrawl_product_keys_product_id ON shopcrawl_product_keys (product_id);
CREATE INDEX ix_shopcrawl_product_values_number ON shopcrawl_product_values (parameter, number, unit);
CREATE INDEX ix_shopcrawl_pushed_cells_verdict ON shopcrawl_pushed_cells (verdict);
CREATE VIEW shopcrawl_settled_values AS
SELECT p.code, p.name, p.category, v.parameter, v.text, v.number, v.number2, v.number3, v.unit, v.value,
    v.origin, g.url, d.kind AS review, v.settled_at
FROM shopcrawl_product_values v JOIN shopcrawl_products p ON p.id = v.product_id
LEFT JOIN shopcrawl_pages g ON g.id = v.page_id
LEFT JOIN shopcrawl_product_doubts d ON d.product_id = v.product_id AND d.parameter = v.parameter;
CREATE INDEX ix_shopcrawl_alerts_domain ON shopcrawl_alerts (domain);
CREATE INDEX ix_shopcrawl_keys_user_id ON shopcrawl_keys (user_id);
CREATE INDEX ix_shopcrawl_edits_subject ON shopcrawl_edits (subject);
CREATE INDEX ix_shopcrawl_event_decisions_event_uid ON shopcrawl_event_decisions (event_uid);
CREATE VIEW shopcrawl_events AS
SELECT uid, domain, url, name, type, start_date, end_date, start_time, city, venue, price, currency, text,
    relevance, status, method, note, seen_at
FROM shopcrawl_event_records WHERE status NOT IN ('suggested', 'rejected');
COMMIT;
