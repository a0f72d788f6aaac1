package org.motewatch.gateway.daemon;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.Radio;

/**
 * Frames behind a 16-bit length. A connection is a stranger until it proves a key. Strangers get
 * little time and few frames, and the oldest makes way, so they cannot crowd out a node. All state
 * but the unsent frames belongs to Netty's one thread.
 */
// Nothing waits for a write or a close: what fails ends the connection, and the link retries.
@SuppressWarnings("FutureReturnValueIgnored")
final class TcpListener implements Listener {
  private static final int LENGTH_BYTES = 2;
  private static final int SPARE_STRANGERS = 256;
  private static final int FRAMES_OF_A_STRANGER = 24;
  private static final long SECONDS_OF_A_STRANGER = 15;

  private final EventLoopGroup thread =
      new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Radio.Listener inbox;
  private final int mostStrangers;
  private final Map<Address, Channel> connections = new HashMap<>();
  private final Set<Address> strangers = new LinkedHashSet<>();
  private final Map<Integer, Address> byLink = new HashMap<>();
  private final AtomicLong junkBytes = new AtomicLong();
  private final List<Runnable> unsent = new ArrayList<>();
  private long accepted;

  TcpListener(PortName port, int maxFrameBytes, int nodes, Radio.Listener inbox) {
    this.inbox = inbox;
    this.mostStrangers = nodes + SPARE_STRANGERS;
    ChannelFuture bound =
        new ServerBootstrap()
            .group(thread)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.SO_KEEPALIVE, true)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    channel
                        .pipeline()
                        .addLast(
                            new LengthFieldBasedFrameDecoder(
                                maxFrameBytes + LENGTH_BYTES, 0, LENGTH_BYTES, 0, LENGTH_BYTES),
                            new LengthFieldPrepender(LENGTH_BYTES),
                            new Peer());
                  }
                })
            .bind(port.where(), port.number())
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      close();
      throw new InputException(
          "cannot listen on "
              + port
              + ": "
              + Objects.requireNonNullElse(bound.cause().getMessage(), "the address is not known"));
    }
  }

  @Override
  public void send(Address to, byte[] frame) {
    unsent.add(() -> write(to, frame));
  }

  /** Wakes Netty's thread once for all the frames of a round. */
  @Override
  public void flush() {
    List<Runnable> writes = List.copyOf(unsent);
    unsent.clear();
    if (!writes.isEmpty()) {
      thread.execute(() -> writes.forEach(Runnable::run));
    }
  }

  @Override
  public void proven(Address source, int link) {
    thread.execute(
        () -> {
          if (strangers.remove(source)) {
            Optional.ofNullable(byLink.put(link, source)).ifPresent(this::disconnect);
          }
        });
  }

  @Override
  public long junkBytes() {
    return junkBytes.get();
  }

  @Override
  public void close() {
    thread.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void write(Address to, byte[] frame) {
    for (Address address : to.equals(Address.EVERYONE) ? byLink.values() : List.of(to)) {
      Channel channel = connections.get(address);
      if (channel != null && channel.isWritable()) {
        channel.writeAndFlush(Unpooled.wrappedBuffer(frame));
      }
    }
  }

  private void disconnect(Address address) {
    strangers.remove(address);
    Optional.ofNullable(connections.remove(address)).ifPresent(Channel::close);
  }

  private final class Peer extends SimpleChannelInboundHandler<ByteBuf> {
    private final Address address = new Address(++accepted, Long.BYTES);
    private int frames;

    @Override
    public void channelActive(ChannelHandlerContext context) {
      if (strangers.size() == mostStrangers) {
        disconnect(strangers.iterator().next());
      }
      connections.put(address, context.channel());
      strangers.add(address);
      io.netty.util.concurrent.Future<?> timer =
          context
              .executor()
              .schedule(this::dropIfStranger, SECONDS_OF_A_STRANGER, TimeUnit.SECONDS);
      context.channel().closeFuture().addListener(closed -> timer.cancel(false));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      disconnect(address);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      junkBytes.addAndGet(cause instanceof IOException ? 0 : LENGTH_BYTES);
      disconnect(address);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
      if (strangers.contains(address) && ++frames > FRAMES_OF_A_STRANGER) {
        disconnect(address);
      }
      if (connections.containsKey(address)) {
        inbox.received(address, ByteBufUtil.getBytes(frame));
      }
    }

    private void dropIfStranger() {
      if (strangers.contains(address)) {
        disconnect(address);
      }
    }
  }
}
