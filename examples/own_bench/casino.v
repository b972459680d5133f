`timescale 1ns / 1ns

// Stands for your own design: it holds the exported table, and lights a lamp at the game's end.
module casino (
  input clock,
  input powerUp,
  input [31:0] seed,
  output lamp
);
  blackjack_table game (
    .clock(clock), .globalReset(powerUp), .seed(seed), .gameOver(lamp),
    .reset(1'b0), .bistEnable(1'b0), .listEnable(1'b0), .listCard(4'd0)
  );
endmodule
