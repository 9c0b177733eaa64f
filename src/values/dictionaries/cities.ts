// Not generated. In the folded form of `phraseKey`: what the packages behind the generated tables lack.

/** A city's other names, after the one that the airport table uses. */
export const CITY_NAMES = `london,londres,londra,londen
paris,parigi,parijs
rome,roma,rom
milan,milano,mailand,milao,milaan
venice,venezia,venedig,venise,venecia,veneza,venetie
florence,firenze,florenz,florencia,florenca,florens
naples,napoli,neapel,napoles,napels
turin,torino,turim,turijn
genoa,genova,genua,genes
bologna,bologne,bolonia,bolonha
catania,catane
palermo,palerme
munich,munchen,muenchen,munique,monaco di baviera
cologne,koln,koeln,colonia,keulen
dusseldorf,duesseldorf
nuremberg,nurnberg,nuernberg,norimberga
frankfurt,frankfurt am main,frankfurt main,francfort,francoforte
hamburg,hambourg,hamburgo,amburgo
hannover,hanover,hanovre
stuttgart,stoccarda,estugarda
berlin,berlim,berlino,berlijn
vienna,wien,vienne,viena,wenen
zurich,zuerich,zurique,zurigo
geneva,geneve,genf,ginebra,genebra,ginevra
basel,bale,basilea,basileia
brussels,bruxelles,brussel,bruselas,bruxelas,bryssel
antwerp,antwerpen,anvers,amberes
amsterdam,amesterdao,amsterda
luxembourg,luxemburg,luxemburgo,lussemburgo
copenhagen,kobenhavn,kopenhagen,copenhague,copenhaga,copenaghen,kopenhamn
stockholm,estocolmo,stoccolma
gothenburg,goteborg,gotemburgo
helsinki,helsingfors,helsinquia
lisbon,lisboa,lissabon,lisbonne,lisbona
porto,oporto
madrid,madri
barcelona,barcelone,barcellona
seville,sevilla,sevilha,siviglia
mallorca,majorca,palma,maiorca,majorque
ibiza,eivissa
tenerife,teneriffa
gran canaria,las palmas
nice,nizza,niza
marseille,marseilles,marsella,marselha,marsiglia
lyon,lyons,lione
bordeaux,burdeos,bordeus
strasbourg,strassburg,estrasburgo,strasburgo
edinburgh,edimbourg,edimburgo
dublin,dublino
athens,athen,athenes,atenas,atene,aten,athene
thessaloniki,salonica,salonicco
rhodes,rhodos,rodas,rodi
corfu,korfu,kerkyra
prague,praha,prag,praga,praag
warsaw,warszawa,warschau,varsovie,varsovia,varsavia
krakow,cracow,krakau,cracovie,cracovia
gdansk,danzig
wroclaw,breslau
budapest,budapeste,boedapest
bucharest,bucuresti,bukarest,bucarest,bucareste
belgrade,beograd,belgrad,belgrado
moscow,moskva,moskau,moscou,moscu,moscovo,mosca,moskou
st petersburg,saint petersburg,sankt petersburg,saint petersbourg,san petersburgo
kyiv,kiev,kiew
istanbul,estambul,istambul
cairo,kairo,le caire,el cairo,il cairo
algiers,alger,argel,algier
marrakech,marrakesh,marrakesch,marraquexe
cape town,kapstadt,le cap,ciudad del cabo,cidade do cabo,kapstaden,kaapstad
johannesburg,joanesburgo,johannesburgo
new york,new york city,nueva york,nova iorque,nova york
mexico city,ciudad de mexico,cidade do mexico,mexiko stadt
havana,la habana,havanna,la havane
philadelphia,filadelfia
minneapolis,minneapolis st paul,minneapolis saint paul
sao paulo,san pablo,san paolo
beijing,peking,pekin,pequim,pechino
shanghai,xangai
tokyo,tokio,toquio
seoul,seul
singapore,singapur,singapour,singapura
hong kong,hongkong
delhi,new delhi,neu delhi,nueva delhi
mumbai,bombay
bangalore,bengaluru
chennai,madras
kolkata,calcutta
gurgaon,gurugram
ho chi minh city,ho chi minh,saigon
abu dhabi,abu dabi
jeddah,dschidda,djeddah
riyadh,riad,riyad`;

/** The airports that are sold under a city's name, the main one first. */
export const CITY_AIRPORTS = `london LHR LGW STN LTN LCY SEN,paris CDG ORY BVA XCR,milan MXP LIN BGY,rome FCO CIA,
venice VCE TSF,berlin BER TXL SXF THF,frankfurt FRA HHN,munich MUC FMM,dusseldorf DUS NRN,hamburg HAM LBC,
stockholm ARN BMA NYO VST,oslo OSL TRF RYG,gothenburg GOT GSE,brussels BRU CRL,barcelona BCN GRO REU,warsaw WAW WMI,
moscow SVO DME VKO ZIA,istanbul IST SAW ISL,bucharest OTP BBU,kyiv KBP IEV,belfast BFS BHD,glasgow GLA PIK,
reykjavik KEF RKV,tenerife TFS TFN,new york JFK EWR LGA,washington IAD DCA BWI,chicago ORD MDW,houston IAH HOU,
dallas DFW DAL,orlando MCO SFB,toronto YYZ YTZ,montreal YUL YHU,mexico city MEX NLU,sao paulo GRU CGH VCP,
rio de janeiro GIG SDU,belo horizonte CNF PLU,buenos aires EZE AEP,tokyo HND NRT,osaka KIX ITM,seoul ICN GMP,
beijing PEK PKX,shanghai PVG SHA,chengdu CTU TFU,taipei TPE TSA,bangkok BKK DMK,jakarta CGK HLP,kuala lumpur KUL SZB,
dubai DXB DWC,tehran IKA THR,melbourne MEL AVV,johannesburg JNB HLA,nairobi NBO WIL,phoenix PHX AZA,detroit DTW,
portland PDX,birmingham BHX,manchester MAN,santiago SCL,sydney SYD,athens ATH,valencia VLC,naples NAP,florence FLR,
st petersburg LED,basel BSL,mallorca PMI,gran canaria LPA,bali DPS,madeira FNC,malta MLA,lanzarote ACE,delhi DEL,
bangalore BLR,genoa GOA,turin TRN,seville SVQ,rhodes RHO,corfu CFU,kansas city MCI,panama city PTY,los angeles LAX`;

/** Airports that took over a city's flights: before the date, the city's name meant the former. */
export const SUCCESSIONS = new Map([["BER", { former: "TXL", since: "2020-11-08" }]]);

/** Closed and new airports, as lines of the generated table. */
export const MORE_AIRPORTS = `TXL|3|DE-BE|berlin|tegel,otto lilienthal
SXF|2|DE-BR|berlin|schonefeld,schoenefeld
THF|1|DE-BE|berlin|tempelhof
RYG|1|NO|moss|rygge
GSE|1|SE|gothenburg|save
DSA|1|GB-ENG|doncaster|sheffield,robin hood
MJV|1|ES-MC|murcia|san javier
TSE|1|KZ|astana|
KIV|2|MD|chisinau|
RMO|2|MD|chisinau|
REP|1|KH|siem reap|
SAI|2|KH|siem reap|angkor
NAY|1|CN|beijing|nanyuan
NMI|2|IN-MH|navi mumbai|
DXN|2|IN-UP|noida|jewar
WSI|2|AU-NSW|western sydney|nancy bird walton
KTI|2|KH|phnom penh|techo`;
