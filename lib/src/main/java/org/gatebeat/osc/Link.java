package org.gatebeat.osc;

import com.illposed.osc.BufferBytesReceiver;
import com.illposed.osc.OSCMessage;
import com.illposed.osc.OSCSerializeException;
import com.illposed.osc.OSCSerializer;
import com.illposed.osc.OSCSerializerAndParserBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.gatebeat.job.BadInputException;

/** OSC messages in and out over UDP. One thread receives, and any may send. */
final class Link implements AutoCloseable {
    private static final int PACKET_BYTES = 1 << 16;

    /** Room for a burst of examples, here and, if it agrees, in the system. */
    private static final int QUEUE_BYTES = 1 << 23;

    /** What a waiting packet takes beside its bytes. */
    private static final int PACKET_OVERHEAD = 64;

    private final DatagramChannel channel;
    private final InetSocketAddress address;
    private final InetSocketAddress reply;
    private final BlockingQueue<Optional<byte[]>> waiting = new LinkedBlockingQueue<>();
    private final Semaphore room = new Semaphore(QUEUE_BYTES);
    private final ByteBuffer sent = ByteBuffer.allocate(PACKET_BYTES);
    private final OSCSerializer serializer;

    Link(InetSocketAddress listen, InetSocketAddress reply) {
        this.reply = reply;
        serializer = new OSCSerializerAndParserBuilder().buildSerializer(new BufferBytesReceiver(sent));
        try {
            channel = DatagramChannel.open();
            try {
                channel.setOption(StandardSocketOptions.SO_RCVBUF, QUEUE_BYTES).bind(listen);
                address = new InetSocketAddress(
                        listen.getAddress(), channel.socket().getLocalPort());
            } catch (IOException failure) {
                channel.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw new BadInputException(
                            "Cannot listen on %s: %s. Close the program that has the port, or choose another --port"
                                    + " or --listen.",
                            words(listen), failure.getMessage())
                    .causedBy(failure);
        }
    }

    InetSocketAddress address() {
        return address;
    }

    private static String words(InetSocketAddress socket) {
        return socket.getHostString() + " port " + socket.getPort();
    }

    /**
     * Hands over the packets in order, until the link is closed and none is left. A thread of its own takes them from the
     * system, whose queue may hold only a few hundred, so that none is lost while {@code taker} waits for the disk.
     */
    void eachPacket(Consumer<ByteBuffer> taker) {
        Thread.ofPlatform().daemon().name("gatebeat-osc-socket").start(this::drain);
        try {
            for (Optional<byte[]> packet = waiting.take(); packet.isPresent(); packet = waiting.take()) {
                room.release(packet.get().length + PACKET_OVERHEAD);
                taker.accept(ByteBuffer.wrap(packet.get()));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void send(String to, List<?> arguments) {
        try {
            channel.send(encode(to, arguments), reply);
        } catch (IOException failure) {
            if (channel.isOpen()) {
                throw new BadInputException(
                                "Cannot send to %s: %s. Check --send, and --listen if it is another machine.",
                                words(reply), failure.getMessage())
                        .causedBy(failure);
            }
        }
    }

    /** The packet, which lasts until the next is encoded. */
    synchronized ByteBuffer encode(String to, List<?> arguments) {
        sent.clear();
        try {
            serializer.write(new OSCMessage(to, arguments));
        } catch (OSCSerializeException failure) {
            throw new IllegalStateException(failure);
        }
        return sent.flip();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private void drain() {
        ByteBuffer received = ByteBuffer.allocate(PACKET_BYTES);
        while (channel.isOpen()) {
            try {
                channel.receive(received.clear());
                room.acquireUninterruptibly(received.position() + PACKET_OVERHEAD);
                byte[] packet = new byte[received.position()];
                received.get(0, packet);
                waiting.add(Optional.of(packet));
            } catch (IOException _) {
                // It was closed, or the system is reporting that an earlier answer found no listener.
            }
        }
        waiting.add(Optional.empty());
    }
}
