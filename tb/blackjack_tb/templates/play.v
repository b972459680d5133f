`timescale 1ns / 1ns

// The console with standard input and output in place of its UART.
module play;
  reg clock = 0, reset = 1;
  always #5 clock = ~clock;
  always @(posedge clock) reset <= 0;

  reg [31:0] seed;
  reg [7:0] rxData = 0;
  reg [3:0] listCard = 0, following;
  reg rxValid = 0, listEnable;
  wire [7:0] txData;
  wire rxReady, txValid, listNext;
  console dut (
    .clock(clock), .reset(reset), .seed(seed),
    .listEnable(listEnable), .listCard(listCard), .listNext(listNext),
    .rxData(rxData), .rxValid(rxValid), .rxError(1'b0), .rxReady(rxReady),
    .txData(txData), .txValid(txValid), .txReady(1'b1),
    .hitPressed(1'b0), .standPressed(1'b0)
  );

  // Reading a key blocks, so no time passes while the person thinks.
  integer key;
  always @(posedge clock) begin
    rxValid <= 0;
    if (txValid) $write("%c", txData);
    else if (rxReady && !rxValid) begin
      $fflush;
      key = $fgetc(32'h8000_0000);
      if (key < 0) $finish;
      rxData <= key;
      rxValid <= 1;
    end
  end

  // The list is a file of hex digits. Another file grows by a byte for each card that is drawn.
  integer list, drawn;
  initial begin
    if (!$value$plusargs("seed=%h", seed)) seed = 0;
    list = $fopen("{{ list_file }}", "r");
    drawn = $fopen("{{ drawn_file }}", "w");
    listEnable = $test$plusargs("list");
  end
  always @(posedge clock)
    if (reset || listNext) begin
      listCard <= $fscanf(list, "%h", following) == 1 ? following : 0;
      if (!reset) $fwrite(drawn, ".");
    end
endmodule
