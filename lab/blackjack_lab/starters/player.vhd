-- A blackjack player. Edit the two lines marked YOURS.
-- You may add any of these inputs too: balance, action, numHands, random, numA, num2 ... numK.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity player is
  port (
    clock      : in  std_logic;
    reset      : in  std_logic;            -- synchronous: a new game
    cgNewHand  : in  std_logic;            -- one clock before each hand
    enable     : in  std_logic;            -- the table is serving you
    issued     : in  std_logic;            -- a card is dealt: to you, if enable is high
    card       : in  unsigned(3 downto 0); -- 1 is the ace, and 11 to 13 are J, Q and K
    dealerShow : in  unsigned(3 downto 0); -- the house's up-card
    balanceRdy : in  std_logic;            -- with enable: your hand is settled
    bet        : out unsigned(9 downto 0);
    pHit       : out std_logic;
    pStand     : out std_logic
  );
end player;

architecture rtl of player is
  signal betting : boolean;              -- no card has come yet, so the question is the bet
  signal hard    : unsigned(4 downto 0); -- your cards, with aces as 1
  signal ace, soft, hit : boolean;
  signal total   : unsigned(4 downto 0);
  signal points, upCard : unsigned(3 downto 0);
begin
  points <= x"A" when card > 10 else card;
  upCard <= x"B" when dealerShow = 1 else x"A" when dealerShow > 10 else dealerShow;
  soft   <= ace and hard <= 11;
  total  <= hard + 10 when soft else hard;

  bet <= to_unsigned(1, 10); -- YOURS: 0 sits the hand out
  hit <= total < 17;         -- YOURS: you can use total, soft and upCard

  process (clock)
  begin
    if rising_edge(clock) then
      -- An answer must be gone before the next question, so these are low unless set below.
      pHit   <= '0';
      pStand <= '0';
      if reset = '1' or cgNewHand = '1' then
        betting <= true;
        hard    <= (others => '0');
        ace     <= false;
      elsif enable = '1' and issued = '1' then
        betting <= false;
        hard    <= hard + points;
        ace     <= ace or card = 1;
      elsif enable = '1' and balanceRdy = '0' then -- a question
        if betting or not hit then
          pStand <= '1'; -- a bet is answered with pStand too
        else
          pHit <= '1';
        end if;
      end if;
    end if;
  end process;
end rtl;
