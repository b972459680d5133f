-- Its bet is a digest of every kind of operation, so a mistranslation of any changes its bets.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity operators is
  port (clock, reset, enable, issued : in std_logic;
        cgNewHand : in boolean;
        balanceRdy : in bit;
        card : in integer range 0 to 13;
        dealerShow : in std_logic_vector(0 to 3);
        random : in unsigned(7 downto 0);
        balance : in integer;
        numA : in natural range 0 to 9;
        numK : in std_logic_vector(1 downto 0);
        bet : out integer;
        debug : out std_logic;
        pHit, pStand : out std_logic);
end;

architecture a of operators is
  type phase is (idle, first, second);
  type rom is array (0 to 13) of integer range 0 to 11;
  type history is array (0 to 3) of unsigned(3 downto 0);
  type pair is record low, high : unsigned(3 downto 0); end record;
  constant table : rom := (0, 11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10);
  signal state : phase := second;
  signal seen : history := (others => "0011");
  signal both : pair := ("0001", "0010");
  signal reg : unsigned(39 downto 0) := x"923456789A";
  signal wire : unsigned(7 downto 0) := x"5A";
  signal s : signed(7 downto 0);
  signal n : integer range -128 to 127;
  signal i : integer range 0 to 3;
  signal chosen, inverse : std_logic;
  component inverter port (input : in std_logic; output : out std_logic); end component;

  function ones (v : unsigned) return natural is
    variable count : natural range 0 to 8 := 0;
  begin
    for k in v'range loop
      if v(k) = '1' then count := count + 1; end if;
    end loop;
    return count;
  end;
begin
  helper : inverter port map (random(3), inverse);
  s <= signed(random);
  n <= to_integer(s);
  i <= to_integer(random(5 downto 4));
  with random(1 downto 0) select chosen <= '1' when "01", inverse when "10", numK(0) when others;
  pHit <= '0';
  pStand <= enable;
  debug <= chosen;

  process (clock)
  begin
    if rising_edge(clock) then
      if reset = '1' then
        wire <= x"C3";
      elsif issued = '1' then
        seen(i) <= to_unsigned(card, 4);
        wire(to_integer(random(2 downto 0))) <= chosen;
        reg <= rotate_left(reg, 7) + table(card);
        both <= (low => both.high, high => unsigned(dealerShow));
        case state is
          when idle => state <= first;
          when first => state <= second;
          when others => state <= idle;
        end case;
      end if;
    end if;
  end process;

  process (s, n, i, random, reg, wire, seen, both, state, balance, numA, chosen)
    variable digest : unsigned(7 downto 0);
    procedure mix (v : integer) is
    begin
      digest := rotate_left(digest, 1) xor unsigned(to_signed(v, 32)(7 downto 0));
    end;
  begin
    digest := wire;
    mix(n / 4); mix(n rem 3); mix(n mod 5); mix(n mod 8); mix(-n); mix(n * 3);
    mix(to_integer(s / to_signed(-3, 4))); mix(to_integer(s mod to_signed(-3, 4)));
    mix(to_integer(s * s(3 downto 0)) / 16); mix(to_integer(abs s));
    mix(to_integer(shift_right(s, i))); mix(to_integer(shift_right(random, i)));
    mix(to_integer(shift_left(random, i))); mix(to_integer(random / 7)); mix(to_integer(random mod 6));
    mix(to_integer(seen(i))); mix(to_integer(both.low)); mix(to_integer(reg(39 downto 32)));
    mix(to_integer(reg(4 * i + 3 downto 4 * i))); mix(ones(random)); mix(phase'pos(state));
    mix(balance); mix(numA);
    if s < 3 then mix(1); end if;
    if n >= -7 and chosen = '1' then mix(2); end if;
    if random(i) = '1' then mix(3); end if;
    bet <= to_integer(digest) - 20;
  end process;
end;

library ieee;
use ieee.std_logic_1164.all;
entity inverter is port (input : in std_logic; output : out std_logic); end;
architecture a of inverter is begin output <= not input; end;
