# The system's text-to-speech engine, which takes a moment to start. What is said meanwhile waits, the latest alone.

.class final Lapp/touchmove/Voice;
.super Ljava/lang/Object;
.implements Landroid/speech/tts/TextToSpeech$OnInitListener;

.field private final engine:Landroid/speech/tts/TextToSpeech;
.field private isReady:Ljava/lang/Object;
.field private hasFailed:Ljava/lang/Object;
.field private text:Ljava/lang/String;
.field private language:Ljava/lang/String;

.method constructor <init>(Landroid/content/Context;)V
    .locals 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    new-instance v0, Landroid/speech/tts/TextToSpeech;
    # With no engine installed, this calls onInit before it returns.
    invoke-direct {v0, p1, p0}, Landroid/speech/tts/TextToSpeech;-><init>(Landroid/content/Context;Landroid/speech/tts/TextToSpeech$OnInitListener;)V
    iput-object v0, p0, Lapp/touchmove/Voice;->engine:Landroid/speech/tts/TextToSpeech;
    return-void
.end method

.method public onInit(I)V
    .locals 2
    # SUCCESS is 0.
    if-nez p1, :failed
    iput-object p0, p0, Lapp/touchmove/Voice;->isReady:Ljava/lang/Object;
    iget-object v0, p0, Lapp/touchmove/Voice;->text:Ljava/lang/String;
    iget-object v1, p0, Lapp/touchmove/Voice;->language:Ljava/lang/String;
    if-eqz v0, :done
    invoke-virtual {p0, v0, v1}, Lapp/touchmove/Voice;->speak(Ljava/lang/String;Ljava/lang/String;)Z
    :done
    return-void
    :failed
    iput-object p0, p0, Lapp/touchmove/Voice;->hasFailed:Ljava/lang/Object;
    return-void
.end method

# Takes the text and a BCP 47 tag. False if there is no engine, or no voice for that language.
.method speak(Ljava/lang/String;Ljava/lang/String;)Z
    .locals 4
    const/4 v2, 0
    const/4 v3, 1
    iget-object v0, p0, Lapp/touchmove/Voice;->hasFailed:Ljava/lang/Object;
    if-nez v0, :refused
    iput-object p1, p0, Lapp/touchmove/Voice;->text:Ljava/lang/String;
    iput-object p2, p0, Lapp/touchmove/Voice;->language:Ljava/lang/String;
    iget-object v0, p0, Lapp/touchmove/Voice;->isReady:Ljava/lang/Object;
    if-eqz v0, :taken

    iget-object v0, p0, Lapp/touchmove/Voice;->engine:Landroid/speech/tts/TextToSpeech;
    invoke-static {p2}, Ljava/util/Locale;->forLanguageTag(Ljava/lang/String;)Ljava/util/Locale;
    move-result-object v1
    invoke-virtual {v0, v1}, Landroid/speech/tts/TextToSpeech;->setLanguage(Ljava/util/Locale;)I
    move-result v1
    if-lt v1, v2, :refused
    # QUEUE_ADD is 1. There are no parameters, and no name for the utterance.
    invoke-virtual {v0, p1, v3, v2, v2}, Landroid/speech/tts/TextToSpeech;->speak(Ljava/lang/CharSequence;ILandroid/os/Bundle;Ljava/lang/String;)I
    :taken
    return v3
    :refused
    return v2
.end method

.method close()V
    .locals 1
    iget-object v0, p0, Lapp/touchmove/Voice;->engine:Landroid/speech/tts/TextToSpeech;
    invoke-virtual {v0}, Landroid/speech/tts/TextToSpeech;->shutdown()V
    return-void
.end method
