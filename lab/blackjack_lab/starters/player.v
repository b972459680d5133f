// A blackjack player. Edit the two lines marked YOURS.
// You may add any of these inputs too: balance, action, numHands, random, numA, num2 ... numK.
module player (
  input clock,
  input reset,            // synchronous: a new game
  input cgNewHand,        // one clock before each hand
  input enable,           // the table is serving you
  input issued,           // a card is dealt: to you, if enable is high
  input [3:0] card,       // 1 is the ace, and 11 to 13 are J, Q and K
  input [3:0] dealerShow, // the house's up-card
  input balanceRdy,       // with enable: your hand is settled
  output reg [9:0] bet,
  output reg pHit,
  output reg pStand
);
  reg betting;    // no card has come yet, so the question is the bet
  reg [4:0] hard; // your cards, with aces as 1
  reg ace;

  wire isSoft = ace && hard <= 11;
  wire [4:0] total = isSoft ? hard + 10 : hard;
  wire [3:0] upCard = dealerShow == 1 ? 11 : dealerShow > 10 ? 10 : dealerShow;
  wire question = enable && !issued && !balanceRdy;

  wire [9:0] wager = 1;  // YOURS: 0 sits the hand out
  wire hit = total < 17; // YOURS: you can use total, isSoft and upCard

  always @(posedge clock) begin
    // An answer must be gone before the next question, so these are low unless set below.
    pHit <= 0;
    pStand <= 0;
    bet <= wager;
    if (reset || cgNewHand) begin
      betting <= 1;
      hard <= 0;
      ace <= 0;
    end else if (enable && issued) begin
      betting <= 0;
      hard <= hard + (card > 10 ? 10 : card);
      if (card == 1) ace <= 1;
    end else if (question) begin
      if (betting || !hit) pStand <= 1; // a bet is answered with pStand too
      else pHit <= 1;
    end
  end
endmodule
