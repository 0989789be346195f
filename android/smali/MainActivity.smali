# A NativeActivity tells native code of no intent, so this queues each for src/host/android/intents.rs.
# A message's `what` is the request code, or 0 if nothing was asked; `arg1` is the result code, and
# `obj` the intent. Only Java's main thread touches the queue.

.class public final Lapp/touchmove/MainActivity;
.super Landroid/app/NativeActivity;

.field private final messages:Ljava/util/LinkedList;
# The BackCallback, while one is registered. Its class cannot be loaded before Android 13.
.field private back:Ljava/lang/Object;
.field private voice:Lapp/touchmove/Voice;

.method public constructor <init>()V
    .locals 1
    invoke-direct {p0}, Landroid/app/NativeActivity;-><init>()V
    new-instance v0, Ljava/util/LinkedList;
    invoke-direct {v0}, Ljava/util/LinkedList;-><init>()V
    iput-object v0, p0, Lapp/touchmove/MainActivity;->messages:Ljava/util/LinkedList;
    return-void
.end method

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 1
    invoke-super {p0, p1}, Landroid/app/NativeActivity;->onCreate(Landroid/os/Bundle;)V
    # An activity that is made again gets its first intent again.
    if-nez p1, :done
    invoke-virtual {p0}, Landroid/app/NativeActivity;->getIntent()Landroid/content/Intent;
    move-result-object v0
    invoke-virtual {p0, v0}, Lapp/touchmove/MainActivity;->onNewIntent(Landroid/content/Intent;)V
    :done
    return-void
.end method

.method protected onNewIntent(Landroid/content/Intent;)V
    .locals 2
    const/4 v0, 0
    # RESULT_OK
    const/4 v1, -1
    invoke-virtual {p0, v0, v1, p1}, Lapp/touchmove/MainActivity;->onActivityResult(IILandroid/content/Intent;)V
    return-void
.end method

.method protected onActivityResult(IILandroid/content/Intent;)V
    .locals 2
    new-instance v0, Landroid/os/Message;
    invoke-direct {v0}, Landroid/os/Message;-><init>()V
    iput p1, v0, Landroid/os/Message;->what:I
    iput p2, v0, Landroid/os/Message;->arg1:I
    iput-object p3, v0, Landroid/os/Message;->obj:Ljava/lang/Object;
    iget-object v1, p0, Lapp/touchmove/MainActivity;->messages:Ljava/util/LinkedList;
    invoke-virtual {v1, v0}, Ljava/util/LinkedList;->addLast(Ljava/lang/Object;)V
    return-void
.end method

# src/host/android/back.rs registers this.
.method static native goBack()V
.end method

.method public setBackWanted(Z)V
    .locals 2
    sget v0, Landroid/os/Build$VERSION;->SDK_INT:I
    const/16 v1, 33
    if-lt v0, v1, :done
    iget-object v0, p0, Lapp/touchmove/MainActivity;->back:Ljava/lang/Object;
    invoke-static {p0, v0, p1}, Lapp/touchmove/BackCallback;->set(Landroid/app/Activity;Ljava/lang/Object;Z)Ljava/lang/Object;
    move-result-object v0
    iput-object v0, p0, Lapp/touchmove/MainActivity;->back:Ljava/lang/Object;
    :done
    return-void
.end method

.method public closeOnDone(Landroid/widget/TextView;Landroid/app/Dialog;)V
    .locals 1
    new-instance v0, Lapp/touchmove/DoneListener;
    invoke-direct {v0, p2}, Lapp/touchmove/DoneListener;-><init>(Landroid/app/Dialog;)V
    invoke-virtual {p1, v0}, Landroid/widget/TextView;->setOnEditorActionListener(Landroid/widget/TextView$OnEditorActionListener;)V
    return-void
.end method

# False if it cannot be said. The voice is then let go, so that one installed meanwhile is found the next time.
.method public speak(Ljava/lang/String;Ljava/lang/String;)Z
    .locals 1
    iget-object v0, p0, Lapp/touchmove/MainActivity;->voice:Lapp/touchmove/Voice;
    if-nez v0, :started
    new-instance v0, Lapp/touchmove/Voice;
    invoke-direct {v0, p0}, Lapp/touchmove/Voice;-><init>(Landroid/content/Context;)V
    iput-object v0, p0, Lapp/touchmove/MainActivity;->voice:Lapp/touchmove/Voice;
    :started
    invoke-virtual {v0, p1, p2}, Lapp/touchmove/Voice;->speak(Ljava/lang/String;Ljava/lang/String;)Z
    move-result v0
    if-nez v0, :done
    invoke-direct {p0}, Lapp/touchmove/MainActivity;->closeVoice()V
    :done
    return v0
.end method

.method private closeVoice()V
    .locals 1
    iget-object v0, p0, Lapp/touchmove/MainActivity;->voice:Lapp/touchmove/Voice;
    if-eqz v0, :done
    invoke-virtual {v0}, Lapp/touchmove/Voice;->close()V
    const/4 v0, 0
    iput-object v0, p0, Lapp/touchmove/MainActivity;->voice:Lapp/touchmove/Voice;
    :done
    return-void
.end method

.method protected onDestroy()V
    .locals 0
    invoke-direct {p0}, Lapp/touchmove/MainActivity;->closeVoice()V
    invoke-super {p0}, Landroid/app/NativeActivity;->onDestroy()V
    return-void
.end method
