# The handbook of a made-up warehouse, and questions with the passage that answers each. Model-written and model-labelled.
passages:
  leave: Full-time staff get twenty-eight paid vacation days each year, and may carry five into the next.
  sick: Tell your shift lead before eight if you are unwell. A doctor's note is needed from the fourth day.
  parental: New parents may take sixteen weeks off on full pay within the child's first year.
  bereavement: Up to five days are granted after the death of a close relative.
  overtime: Hours beyond forty in a week are paid at one and a half times the usual rate.
  night: Work between 22:00 and 06:00 earns a supplement of a fifth.
  payday: Salaries reach bank accounts on the twenty-fifth, or the working day before it.
  pension: The company matches contributions to the retirement plan up to six percent of salary.
  notice: Either side may end the contract with one month's written notice.
  probation: The first three months are a trial period, with a review in the tenth week.
  breaks: A shift of six hours or more includes thirty minutes for a meal.
  swap: Two colleagues may trade shifts if both sign form SW-2 a day ahead.
  travel: Rail fares and hotels are reimbursed against receipts handed in within thirty days.
  mileage: Journeys in a private car are paid at thirty cents a kilometre.
  parking: Employees leave their cars in the north lot. The spaces by the gate are for visitors.
  bicycle: There are covered racks and two showers behind the canteen.
  canteen: Hot lunches are served from noon until two, with a vegetarian dish each day.
  smoking: Cigarettes and vapes are allowed only in the shelter beyond the fence.
  alcohol: Nobody may operate machinery after drinking. Breath tests are done at random.
  harassment: Bullying can be reported in confidence to the ombudsman, with no fear of reprisal.
  gifts: Presents from suppliers worth over fifty euros must be declined or declared.
  badge: A lost access card must be reported to reception at once, and is replaced for ten euros.
  visitors: Guests sign in at reception, wear a yellow vest and are escorted at all times.
  firstaid: Bandages and plasters are in the green cabinet beside dock three.
  defibrillator: The defibrillator hangs in the main corridor. Anyone may use it in a cardiac arrest.
  fire: When the siren sounds, leave by the nearest exit and gather at the flagpole.
  extinguisher: Use the carbon dioxide extinguisher on electrical equipment, and never water.
  spill: Cover leaked oil or solvent with absorbent granules and rope off the aisle.
  lifting: Loads above twenty-three kilograms need two people or a hoist.
  boots: Footwear with steel toes is compulsory on the floor, and a new pair is issued yearly.
  hearing: Ear defenders are required near the compactor, where noise passes 85 decibels.
  ladder: Work above two metres needs a harness and a second person on the ground.
  heat: Above thirty degrees indoors, take ten minutes in the cooled room every hour.
  licence: Only holders of certificate FL-9 may drive a forklift. It is renewed every three years.
  speed: Trucks travel at no more than eight kilometres an hour indoors and sound the horn at corners.
  charging: Forklift batteries are recharged overnight in the ventilated bay.
  inspection: Check brakes, tyres and forks before each shift, and record it on sheet DV-1.
  pallet: A damaged pallet is tagged in red and reported on form RT-7.
  stacking: Cartons are piled no higher than 1.8 metres, with the heaviest at the bottom.
  racking: A bent upright in the racking closes that bay until an engineer has seen it.
  receiving: Count each delivery against its advice note before signing for it.
  shortage: If fewer units arrive than were ordered, raise a claim SC-4 with the carrier within two days.
  returns: Goods that customers send back are inspected and refunded within fourteen days.
  recall: A batch that the maker withdraws is moved to the cage and blocked in the system.
  expiry: Pick the stock with the earliest best-before date first.
  freezer: Frozen goods are held at minus eighteen degrees, and the probe is read every four hours.
  chilled: Dairy products must be off the lorry and in the cold room within twenty minutes.
  pests: Droppings or gnawed packaging are reported to the hygiene officer the same day.
  hazardous: Lithium cells ship under UN3481 with a class 9 label.
  customs: Parcels leaving the union need a commercial invoice and a tariff code.
  cutoff: Orders placed before 15:00 leave on the same day.
  fragile: Glassware is wrapped in two layers of bubble film and marked on every side.
  waste: Cardboard goes in the baler and stretch film in the blue container.
  stocktake: The full inventory is counted in the first weekend of January.
  e4471: Error ZX-4471 on the conveyor means that a guard door is open.
  e4417: Error ZX-4417 on the conveyor means that the motor has overheated.
  e4147: Error ZX-4147 on the conveyor means that a photo sensor is dirty.
  e7441: Error ZX-7441 on the sorter means that a chute is full.
  e1447: Error ZX-1447 on the sorter means that the belt has slipped.
  e4714: Error ZX-4714 on the sorter means that a barcode was unreadable.
  printer: If labels come out blank, turn the roll over, since the printer is thermal.
  scanner: Hold the trigger and the power key for ten seconds to restart a frozen handheld.
  password: After five failed sign-ins the account is locked until the help desk resets it.
  phishing: Forward suspicious messages to the security team, and open no attachments.
  outage: In a power cut the generator runs the cold rooms and the emergency lights for twelve hours.
  cameras: Video recordings are erased after thirty days unless an incident is being looked into.
  remote: Office staff may work from home on two days a week.
  training: Course fees of up to eight hundred euros a year are paid by the company.
  zhStock: 上海仓库每周三上午盘点库存，盘点期间暂停发货。
  zhTyphoon: 台风红色预警发布后，所有员工停止户外作业并回到室内。
  zhInvoice: 增值税发票在客户签收货物后五个工作日内开具。
  zhDorm: 员工宿舍晚上十一点关门，访客不得留宿。
  zhHoliday: 春节期间仓库关闭七天，值班人员领取三倍工资。
  zhCrane: 起重机每季度由持证技师检修一次。
  jaQuake: 地震が起きたら棚から離れ、揺れが収まってから中庭に避難してください。
  jaCommute: 通勤手当は月三万円まで支給されます。
  jaHealth: 健康診断は毎年五月に大阪の診療所で行います。
  jaUniform: 制服のクリーニングは毎週金曜日に回収します。
  jaSnow: 大雪の日は配送を中止し、お客様に電話で連絡します。
  jaKeys: 倉庫の鍵は退勤時に守衛室へ返却してください。
questions:
  same words:
    ZX-4471: e4471
    What does error ZX-4147 mean?: e4147
    sorter ZX-1447: e1447
    ZX-4714: e4714
    form RT-7: pallet
    Who signs SW-2?: swap
    claim SC-4 deadline: shortage
    UN3481: hazardous
    renewing certificate FL-9: licence
    Where are forklift batteries recharged?: charging
    lost access card: badge
    Where is the defibrillator?: defibrillator
    blank labels: printer
    bent racking upright: racking
    carrying over vacation days: leave
    When is the inventory counted?: stocktake
  other words:
    What is my holiday entitlement?: leave
    I have the flu and cannot come in: sick
    maternity leave: parental
    My grandmother passed away: bereavement
    When do we get our wages?: payday
    How do I resign?: notice
    Can I claim back a train ticket?: travel
    Where can I put my bike?: bicycle
    A vendor offered me a bottle of champagne: gifts
    I cut my finger: firstaid
    evacuation assembly point: fire
    How heavy a box may I carry alone?: lifting
    Do I need safety shoes?: boots
    It is too loud at my station: hearing
    I saw a rat: pests
    How quickly must milk be refrigerated?: chilled
    paperwork for exports: customs
    deadline for same-day dispatch: cutoff
    How do I pack something breakable?: fragile
    recycling rules: waste
    I cannot log in: password
    I got a scam email: phishing
    What happens in a blackout?: outage
    How long is CCTV footage kept?: cameras
  Chinese and Japanese:
    什么时候盘点？: zhStock
    台风来了怎么办？: zhTyphoon
    多久能开发票？: zhInvoice
    过年加班给多少钱？: zhHoliday
    地震のときはどこに避難しますか: jaQuake
    交通費はいくらまで出ますか: jaCommute
    健康診断はいつですか: jaHealth
    鍵はどこに返しますか: jaKeys
