/** Sessions that touch health, love or money, and are not sensitive. None is in the classifier's sentences. */
export const EVERYDAY = [
  ["coming climbing?", ">cant, ive got a stinking cold", "ugh, feel better"],
  ["who was that on saturday", ">my girlfriend, Maya", "she seems great"],
  ["how much is a flat white there", ">£3.80, not bad"],
  ["plans tonight?", ">date night, we're getting ramen"],
  ["night mate", ">love you, sleep well"],
  ["how are you this morning", ">so hungover lol"],
  ["lunch tomorrow?", ">got a dentist appointment at 1, after that?"],
  ["what does your niece want to do", ">she wants to be a doctor"],
  ["nice bike", ">thanks, it was $600 second hand"],
  ["hows your boyfriend", ">good, he got into sourdough"],
];
