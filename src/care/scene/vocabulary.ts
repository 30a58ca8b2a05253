// The words by which a clause is judged to hold a person, a place or neither.
const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Somebody in particular, by office or by kinship. */
export const ROLES = setOf(`
  president potus pope king queen prince princess emperor chancellor minister senator governor mayor congressman
  congresswoman ceo founder leader dictator duke duchess sultan ayatollah dalai royals celebrity celeb billionaire singer
  rapper actor actress popstar superstar frontman footballer quarterback influencer youtuber politician inventor
  lookalike impersonator mr mrs ms dr sir dame lord dona selfie selfies portrait autograph
  mum mom mother dad father parents brother sister son daughter wife husband girlfriend boyfriend partner ex boss aunt
  uncle cousin niece nephew grandma grandpa granny gran grandad nan
`);

/** Names that the dictionary also holds as words, but which in a text are mostly people. */
export const NAMES = setOf(`
  bob ken harry peter sally maria martin victor matt mike heather carol jay lee dean earl jack nick smith murphy jean
  jimmy bobby billy tom joe john ben dan sam tony ed josh rob frank chuck brad trump drake madonna musk gaga sting
  swift hardy warren homer terry randy mickey kirk marc carl ted bono
`);

/** Pairs of ordinary words that name somebody. */
export const KNOWN_AS = setOf(`
  bill_gates the_rock ice_cube bad_bunny tiger_woods post_malone first_lady iron_man spider_man fifty_cent 50_cent
  will_i jude_law head_of_state who_plays who_played who_sings who_sang who_owns who_runs who_founded who_wrote
  richest_man star_of host_of owner_of of_you of_me of_myself of_us with_you you_and my_face your_face
`);

/** First names that are also words: people when they keep somebody company. */
export const AMBIGUOUS_NAMES = setOf(`
  will may mark bill rose grace joy hope faith april june drew grant miles sue pat dawn amber chase ray don kit rich gene
  cliff penny lily daisy ruby holly ivy iris violet hunter robin max hazel poppy pink seal usher future bush cruise
`);

export const COMPANY = setOf(
  "with met meet meeting saw see seeing spotted hugged kissed against beside watched watching",
);

/** What follows one of these is where the day went. */
export const TOWARDS = setOf(
  "to in at from around round through across near along up down via over outside towards visited visiting explored",
);

/** These make the name beside them a place's. */
export const PLACE_WORDS = setOf(`
  park street road avenue square bridge beach lake river mount mt mountain mountains hill hills bay island station
  market museum gallery cathedral church castle palace tower garden gardens valley canyon forest falls trail harbour
  harbor airport stadium library cafe coast canal pier cross san santa sao los las rua praca
`);

/** What a place's name may hold between its words. */
export const JOINERS = setOf("the de da do dos das del la le el new old north south east west");

/** Beside these, a name that came after "to" or "at" was a person's after all. */
export const PERSONAL = setOf(`
  talked talking spoke speaking chatted chatting waved waving smiled smiling listened listening next close introduced
  married sang gave said hi hello looked looking stared staring winked proposed hug kiss visit autograph lesson lessons
`);

/** Everyday words that the dictionary lacks. */
export const EVERYDAY = setOf(`
  i im ive id ill a dont didnt cant wont wasnt isnt couldnt thats theres whats youre ok okay lol lmao haha hahaha omg tbh
  btw idk ngl rn wbu hbu u ur ya yeah yep nah ugh hmm ooh oh aw yay wow gonna wanna kinda sorta bc tho til tv wifi bbq diy
  x xx am pm km uni vibes vibe comfy cosy meh app online podcast netflix youtube ikea lego laptop playlist thrifting
  monday tuesday wednesday thursday friday saturday sunday january february july september october november december
  christmas easter halloween english french spanish italian portuguese german greek thai indian chinese japanese korean
  mexican turkish vietnamese ramen sushi pho pesto gnocchi risotto lasagna lasagne tiramisu gelato latte cappuccino matcha
  chai boba burrito burritos taco tacos nachos guacamole tapas paella falafel hummus kebab naan kimchi tofu miso sourdough
  focaccia baguette brioche croissant croissants churros smoothie granola halloumi feta mozzarella parmesan chorizo aioli
  carbonara nata pastel fado ukulele pilates bouldering padel pickleball kayaking paddleboarding frisbee karaoke sudoku
  seagull seagulls windowsill rooftop rooftops cafe takeaway takeout veggies sunbathing campervan allotment
`);

/** The place words that come before the name: "lake tahoe", but not "at the beach zendaya waved". */
export const OF_THINGS = setOf(`
  made making ate eating cooked cooking baked baking bought brewed drank drinking ordered planted fixed fixing built knitted
  played playing tried burnt burned repotted
`);

export const PLACE_PREFIXES = setOf("lake mount mt river san santa sao los las rua praca");
